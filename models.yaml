# Names are ids or aliases of `llm`. `schemalift list-models` shows prices and keys.
# An entry can also be a map: {name: gpt-6-sol, options: {reasoning_effort: low}}

# What runs when the config names no tier. These run on the CPU, with no key. An answer for the
# example takes some 70 tokens, and the limit ends their loops; raise it for a schema of your own.
models:
  - {name: smollm2-135m, options: {max_tokens: 80}}
  - {name: smollm2-360m, options: {max_tokens: 80}}

# `schemalift run --tier cheap`
tiers:
  cheap:
    - gpt-6-luna
    - claude-haiku-5.5
    - gemini-3.5-flash-lite
  standard:
    - gpt-6-luna
    - gpt-6-sol
    - claude-haiku-5.5
    - claude-sonnet-5.5
    - gemini-3.5-flash-lite
    - gemini-3.8-flash
  full:
    - gpt-6-luna
    - gpt-6-sol
    - gpt-6-astra
    - claude-haiku-5.5
    - claude-sonnet-5.5
    - claude-opus-5.5
    - gemini-3.5-flash-lite
    - gemini-3.8-flash
    - gemini-4-argon

# USD per million tokens, as `name: [input, output]`. A model that is not listed here takes its
# price from the genai-prices package, which knows all of those above.
pricing: {}
