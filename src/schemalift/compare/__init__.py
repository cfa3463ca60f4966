"""Snapshots, comparisons between runs, and the gate."""
