system: You read documents and list the events that they record. You answer with YAML only.

prompt: |
  List every event that the document below records, each once. Answer in this form:

  events:
    - eventType: <the kind of event>
      fromRevisionId: <where it starts>
      toRevisionId: <where it ends>
      section: <the part of the document>
      fact: <what happened, as one short sentence>
