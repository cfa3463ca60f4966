models:
  - {name: keywords, callable: "keywords.py:extract"}
  - {name: other-tool, folder: other-tool}
  - no-model
