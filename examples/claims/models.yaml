models:
  - {name: drafts, folder: drafts}
  - no-model
