site_name: schemalift
site_description: Which model, prompt and schema context extracts best, how surely, and at what cost.
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
exclude_docs: "*.py"
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.superfences
  - pymdownx.snippets: { check_paths: true }
nav:
  - Start:
      - index.md
      - first-run.md
      - your-study.md
      - report.md
      - cdr-study.md
  - Method:
      - levels.md
      - paper-text.md
      - scoring.md
      - checks.md
      - statistics.md
  - Running:
      - providers.md
      - running.md
      - cluster.md
      - sharing.md
  - Guides:
      - compare.md
      - chains.md
      - diff.md
      - draft-gold.md
      - claims.md
      - labels.md
      - reference-model.md
  - Reference:
      - commands.md
      - Settings: settings.md
      - file-formats.md
      - results.md
      - python-api.md
      - architecture.md
