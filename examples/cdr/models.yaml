# The limit ends the loops that small models fall into.
models:
  - {name: smollm2-135m, options: {max_tokens: 160}}
  - {name: smollm2-360m, options: {max_tokens: 160}}
  - no-model
