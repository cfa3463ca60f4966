entities:
  - {id: tomas, name: Tomas Okafor, type: person}
  - {id: reefmap, name: Reefmap, type: project}
  - {id: tern, name: Tern Trust, type: organisation}
relationships:
  - {source: tomas, target: reefmap, type: works_at, tag: EXTRACTED}
  - {source: tern, target: reefmap, type: funds, tag: EXTRACTED}
