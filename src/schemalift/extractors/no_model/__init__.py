"""The baseline: what the words of a schema and general patterns find without a model."""
