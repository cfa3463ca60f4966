# With no `schema` and no extract.yaml, the built-in ones for claims are used.
papers: papers
claims:
  folder: claims
  matcher: lexical  # needs no download; `offline` adds sentence embeddings
levels: [with_enums]
