"""Matches that a person has forced or forbidden."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from schemalift.errors import InputError
from schemalift.parsing.datafile import read_data
from schemalift.record import Record
from schemalift.references.claims.corpus import ClaimedPaper
from schemalift.references.wording import plain
from schemalift.spelling import suggest
from schemalift.study.validation import validate


class MatchOverrule(Record):
    paper: str
    claim: str
    """The reference claim's slug."""
    extracted: str = ""
    """The extracted claim's text, or how it starts. Without it, every extracted claim."""
    match: Literal["exact", "partial", "none"]
    reason: str = ""

    @model_validator(mode="after")
    def _forced_match_names_both(self) -> Self:
        if self.match != "none" and not self.extracted.strip():
            raise ValueError("a match needs `extracted`, the text of the extracted claim")
        return self

    def columns(self, extracted: Sequence[str]) -> list[int]:
        """The extracted claims that it speaks of."""
        start = plain(self.extracted)
        whole = [place for place, text in enumerate(extracted) if start and plain(text) == start]
        return whole or [p for p, text in enumerate(extracted) if plain(text).startswith(start)]


class _File(Record):
    format: Literal["1"] = "1"
    overrules: tuple[MatchOverrule, ...] = ()


def load_match_overrules(
    path: Path, corpus: Mapping[str, ClaimedPaper]
) -> tuple[MatchOverrule, ...]:
    data = read_data(path)
    overrules = validate(_File, {"overrules": data} if isinstance(data, list) else data, path)
    for overrule in overrules.overrules:
        if overrule.paper not in corpus:
            cause = f"there is no paper '{overrule.paper}'"
            raise InputError(path, cause, suggest(overrule.paper, corpus))
        slugs = [claim.slug for claim in corpus[overrule.paper].claims]
        if overrule.claim not in slugs:
            cause = f"'{overrule.paper}' has no claim '{overrule.claim}'"
            raise InputError(path, cause, suggest(overrule.claim, slugs))
    return overrules.overrules
