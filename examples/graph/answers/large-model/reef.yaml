entities:
  - {id: e1, name: Tomas Okafor, type: person}
  - {id: e2, name: Reefmap, type: project}
  - {id: e3, name: Tern Trust, type: organisation}
relationships:
  - {source: e1, target: e2, type: leads, tag: EXTRACTED}
  - {source: e3, target: e2, type: funds, tag: AMBIGUOUS}
