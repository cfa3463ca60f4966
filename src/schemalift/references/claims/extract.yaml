system: You read scientific papers and list the claims that they make. You answer with YAML only.

steps:
  - name: extract
    prompt: |
      List every claim that the paper below makes: its hypotheses, predictions, results, controls,
      limits and conclusions. Give each claim once, as one sentence that can be understood alone,
      with its numbers. Leave `panel` out when the paper names no figure or table for the claim.

      Answer in this form:

      claims:
        - claim: <the sentence>
          role: <what it does in the argument>
          panel: <the figure panels or tables that show it>

  - name: review
    inputs: [extract]
    part: [abstract, captions]
    prompt: |
      Review the draft list of a paper's claims, with the paper's abstract and captions at hand.
      Join repeats, split an item that makes two claims, correct roles and panels, and add the
      claims that the draft missed. Keep every other claim as it is.

      Answer with the whole corrected list, in the same form as the draft: `claims`, each with
      `claim`, `role` and `panel`.
