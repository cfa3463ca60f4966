# The limit ends the loops that small models fall into. Most gold files need half of it.
models:
  - {name: smollm2-135m, options: {max_tokens: 128}}
  - {name: smollm2-360m, options: {max_tokens: 128}}
  - no-model
