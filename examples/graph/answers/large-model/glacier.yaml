entities:
  - {id: e1, name: Mara Lind, type: person}
  - {id: e2, name: Icewatch, type: project}
  - {id: e3, name: Fjord Institute, type: organisation}
  - {id: e4, name: Skua radar, type: instrument}
relationships:
  - {source: e1, target: e2, type: leads, tag: EXTRACTED}
  - {source: e1, target: e3, type: works_at, tag: INFERRED}
  - {source: e2, target: e4, type: uses, tag: EXTRACTED}
