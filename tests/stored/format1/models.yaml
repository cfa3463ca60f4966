models:
- lab/a
pricing:
  lab/a:
  - 1.0
  - 2.0
