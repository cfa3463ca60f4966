models:
  - {name: smollm2-135m, options: {max_tokens: 48}}

# The stronger model that two of the steps name.
tiers:
  strong:
    - {name: smollm2-360m, options: {max_tokens: 64}}
