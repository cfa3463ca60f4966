system: You read scientific papers and answer briefly.
steps:
  - name: results
    part: results
    context: false
    prompt: In one sentence, say which plant was treated, with what, and what happened.
  - name: captions
    part: captions
    context: false
    prompt: In one sentence, say what the figure shows.
  - name: structure
    part: structure
    context: false
    prompt: In one sentence, say what this paper is about, going by its headings.
  - name: reconciler
    model: smollm2-360m
    inputs: [results, captions, structure]
    prompt: Combine these notes on one paper into one JSON object that follows the schema.
  - name: reviewer
    model: smollm2-360m
    inputs: [reconciler]
    part: abstract
    prompt: Check the JSON against the source text, and answer with the corrected JSON only.
