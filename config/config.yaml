# config/README.md explains every key. Paths are relative to the study.
schema: schema/schema.yaml
papers: papers
gold: gold

# With neither `tier` nor `models`, the `models:` list of models.yaml runs: two small local
# models, which cost nothing. For hosted models, set a key with `llm keys set` and then:
# tier: cheap
# budget_usd: 10

levels: [baseline, class_names, full_classes, with_enums]
repeats: 1
max_in_flight: 8
