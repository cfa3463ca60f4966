# With no `schema` and no extract.yaml, the built-in ones for events are used.
papers: papers
ground_truth: labels.json
labels:
  types:
    citation_added: A source was added for a statement.
    claim_removed: A statement was taken out.
    revert: An earlier edit was undone.
levels: [with_enums]
