claims:
  # the same sentence and figure
  - claim: "Snails avoid copper for five days after a single exposure."
    role: empirical
    panel: Figure 1
  # a paraphrase, with a wrong figure
  - claim: "Copper avoidance is erased by cooling to 4 °C."
    role: empirical
    panel: Figure 1
  # the opposite of the paper; the prediction is missed
  - claim: "Warm water decreases the crawling speed of snails."
    role: empirical
    panel: Figure 2B
