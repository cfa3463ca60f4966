models:
  # Answers that came from elsewhere, one file per note.
  - {name: large-model, folder: answers/large-model}
  - {name: other-model, folder: answers/other-model}
  - {name: smollm2-360m, options: {max_tokens: 96}}
