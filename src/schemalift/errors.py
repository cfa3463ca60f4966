"""The errors that are shown to users as a message, with no traceback."""

from pathlib import Path


class SchemaliftError(Exception):
    """Something the user can act on. Its text is the whole message."""


class InputError(SchemaliftError):
    """Bad input: names where it is, what is wrong and how to fix it."""

    def __init__(self, source: Path | str, cause: str, fix: str) -> None:
        super().__init__(source, cause, fix)
        self.source = str(source)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.source}: {self.cause.rstrip('.')}. {self.fix}"
