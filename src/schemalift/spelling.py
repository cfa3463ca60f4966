"""Suggestions for misspelt names."""

import difflib
from collections.abc import Iterable

_MOST_LISTED = 20


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known name, or else lists the known ones."""
    by_lower = {str(option).lower(): str(option) for option in known}
    close = difflib.get_close_matches(name.lower(), by_lower, n=1)
    if close:
        return f"Did you mean '{by_lower[close[0]]}'?"
    if not by_lower:
        return "None is defined."
    options = list(by_lower.values())
    more = ", …" if len(options) > _MOST_LISTED else "."
    return f"Choose from: {', '.join(options[:_MOST_LISTED])}{more}"
