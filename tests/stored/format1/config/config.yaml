schema: schema/trials.yaml
papers: papers
gold: gold
levels:
- baseline
- keys_only
- class_names
- full_classes
- with_enums
- placebo
- enforced
budget_usd: 5
