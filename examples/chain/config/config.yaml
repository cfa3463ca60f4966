schema: schema.yaml
papers: papers
gold: gold
levels: [with_enums]
# To see what the reviewer is worth, take a snapshot, then switch it off and compare:
# skip_steps: [reviewer]
