id: https://example.org/outcomes
name: outcomes
enums:
  Outcome:
    permissible_values:
      improved: {description: They got better.}
      worsened: {description: They got worse.}
