entities:
  - {id: icewatch, name: Icewatch, type: project}
  - {id: mara, name: Mara Lind, type: person}
  - {id: fjord, name: Fjord Institute, type: organisation}
relationships:
  - {source: mara, target: fjord, type: works_at, tag: EXTRACTED}
  - {source: mara, target: icewatch, type: leads, tag: EXTRACTED}
