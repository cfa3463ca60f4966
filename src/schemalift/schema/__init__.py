"""LinkML and JSON Schema, loaded into one small model and rendered as context."""
