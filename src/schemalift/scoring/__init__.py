"""Compare an extraction with gold. Pure: it knows nothing of models or files."""
