claims:
  # the same sentence
  - claim: "Fern seedlings widen their leaves to capture scarce light."
    role: hypothesis
  # a paraphrase, with one of the two panels
  - claim: "Shaded seedlings gain 40% in leaf area."
    role: empirical
    panel: Figure 1B
  # the same sentence and figure
  - claim: "Root mass does not change under shade."
    role: empirical
    panel: Fig. 2
  # a paraphrase, with the wrong role
  - claim: "Drought is ruled out: moisture was equal across trays."
    role: empirical
    panel: Table 1
  # not in the paper; the claim about the greenhouse is missed
  - claim: "Spores germinate best on damp granite."
    role: empirical
    panel: Figure 3
