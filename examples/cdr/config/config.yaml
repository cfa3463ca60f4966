# make_study.py writes papers/, gold/ and synonyms.yaml.
schema: schema.yaml
papers: papers
gold: gold
synonyms: synonyms.yaml
levels: [baseline, class_names, full_classes, with_enums]
