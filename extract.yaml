# The model is sent the schema context (none at baseline), this prompt, and then the paper.
system: You extract data from scientific papers. You answer with one short JSON object and nothing else.
prompt: |
  Extract the experiment from the source text below as JSON. If a schema is given above, use its
  slot names as the keys. Fill in each value from the source text, and give numbers with their units.
