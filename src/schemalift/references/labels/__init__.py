"""Flat labels: one JSON list of labelled events, over many documents."""
