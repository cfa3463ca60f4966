"""The package's version, and that of the files it derives."""

VERSION = "0.1.0"

RESULTS_FORMAT = 1
"""Raise it when a file in results/ changes shape or meaning: studies then rebuild, at no cost."""


def derived() -> str:
    return f"{VERSION}/{RESULTS_FORMAT}"
