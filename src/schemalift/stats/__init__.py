"""Intervals and paired tests over papers. Pure: it knows nothing of models or files."""
