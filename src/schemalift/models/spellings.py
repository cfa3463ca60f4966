"""The several ways in which one model's name is written."""

import re


def without_prefix(name: str) -> list[str]:
    """`lab/google/gemini-x`, then `google/gemini-x`, then `gemini-x`."""
    parts = name.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


def plain(name: str) -> str:
    """What `claude-haiku-4.5` and `Claude-Haiku-4-5-20251001` have in common."""
    return re.sub(r"-\d{8}$", "", name.strip().lower().replace(".", "-"))
