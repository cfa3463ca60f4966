id: https://example.org/trials
name: trials
prefixes: {linkml: https://w3id.org/linkml/, ex: https://example.org/trials/}
default_prefix: ex
default_range: string
imports: [linkml:types, ./parts/outcomes]
classes:
  Trial:
    tree_root: true
    description: One trial.
    attributes:
      drug: {description: What was given.}
      patients: {range: integer}
      outcome: {range: Outcome}
