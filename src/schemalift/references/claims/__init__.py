"""Claim corpora: one folder per paper, one Markdown file per claim."""
