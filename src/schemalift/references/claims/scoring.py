"""Extracted claims against reference claims."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from schemalift.papers.document import Page
from schemalift.references.claims.claim import KEY, Claim
from schemalift.references.claims.matchers import Weighing, weigh
from schemalift.references.claims.overrules import MatchOverrule
from schemalift.references.claims.tally import Match, Tally
from schemalift.references.kinds import ClaimSettings
from schemalift.references.paired import FlatList
from schemalift.references.reference import Ask
from schemalift.scoring.records import Score

CLAIMS = FlatList(KEY, "Claim", "claim", ("role", "panel"))


def _no_judge(model: str, _system: str, _prompt: str) -> NoReturn:
    raise ValueError(f"the judge '{model}' needs a way to be asked")


def score_claims(
    reference: Sequence[Claim],
    extracted: Sequence[Claim],
    settings: ClaimSettings,
    *,
    ask: Ask = _no_judge,
    overrules: Sequence[MatchOverrule] = (),
    pages: Sequence[Page] = (),
    ignore: Sequence[str] = (),
) -> Score:
    """`details` holds the `matcher`, the `tally`, and the `disagreements` with other matchers."""
    texts = [claim.text for claim in reference], [claim.text for claim in extracted]
    items = [claim.as_data() for claim in reference], [claim.as_data() for claim in extracted]
    weighing = weigh(settings.matcher, *texts, settings, ask)
    rows = {claim.slug: row for row, claim in enumerate(reference)}
    unused = [o for o in overrules if o.claim in rows and not weighing.overrule(rows[o.claim], o)]
    result = CLAIMS.score(*items, weighing.weights.tolist(), pages, ignore)
    pairs = CLAIMS.pairs(result)
    opinions: dict[str, Mapping[int, int]] = {settings.matcher: pairs}
    for other in settings.second_opinions:
        weights = weigh(other, *texts, settings, ask).weights
        opinions[other] = CLAIMS.pairs(CLAIMS.score(*items, weights.tolist()))
    tally = _tally(reference, extracted, pairs, weighing)
    details = {
        "matcher": weighing.matcher,
        "disagreements": _disagreements(reference, extracted, opinions),
        "unused_overrules": [overrule.model_dump() for overrule in unused],
        "tally": tally.model_dump(mode="json"),
    }
    return result.model_copy(update={"extra_metrics": tally.metrics(), "details": details})


def _tally(
    reference: Sequence[Claim],
    extracted: Sequence[Claim],
    pairs: Mapping[int, int],
    weighing: Weighing,
) -> Tally:
    taken = set(pairs.values())
    return Tally(
        matches=tuple(
            Match(
                reference=reference[row],
                extracted=extracted[column],
                grade=weighing.grade(row, column),
                overruled=(row, column) in weighing.forced,
            )
            for row, column in pairs.items()
        ),
        missed=tuple(claim for row, claim in enumerate(reference) if row not in pairs),
        extra=tuple(c for column, c in enumerate(extracted) if c.text and column not in taken),
    )


def _disagreements(
    reference: Sequence[Claim],
    extracted: Sequence[Claim],
    opinions: Mapping[str, Mapping[int, int]],
) -> list[dict[str, str]]:
    """The reference claims to which the matchers give different partners."""
    found = []
    for row, claim in enumerate(reference):
        partners = {
            matcher: extracted[pairs[row]].text if row in pairs else "(no match)"
            for matcher, pairs in opinions.items()
        }
        if len(set(partners.values())) > 1:
            found.append({"claim": claim.slug, "reference": claim.text, **partners})
    return found
