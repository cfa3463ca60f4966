"""Rows of the grid that are no model: callables, folders of outputs, and the baseline."""
