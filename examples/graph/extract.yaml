system: You turn notes into a knowledge graph. You answer with JSON only.
prompt: |
  List the entities in the note below, and the relationships between them. Follow the schema.
  Tag each relationship as EXTRACTED, INFERRED or AMBIGUOUS.
