system: You extract data from scientific papers. You answer with one short JSON object and nothing else.
prompt: |
  Extract the chemicals, the diseases and the adverse effects from the source text below as JSON.
  If a schema is given above, use its slot names as the keys. Fill in each value from the source text.
