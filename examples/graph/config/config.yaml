schema: schema.yaml
papers: notes
levels: [with_enums]
# There is no gold. Every figure is agreement with this model, not accuracy.
reference_model: large-model
