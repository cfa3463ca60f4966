"""What became of each claim of one paper. Every claim metric is derived from this."""

from collections import Counter
from typing import Literal, get_args

from schemalift.record import Record
from schemalift.references.claims.claim import Claim
from schemalift.references.claims.panels import Agreement, compare_panels
from schemalift.scoring.records import Counts


class Match(Record):
    reference: Claim
    extracted: Claim
    grade: Literal["exact", "partial"]
    overruled: bool = False

    @property
    def panels(self) -> Agreement:
        return compare_panels(self.reference.panels, self.extracted.panels)


class Tally(Record):
    matches: tuple[Match, ...] = ()
    missed: tuple[Claim, ...] = ()
    extra: tuple[Claim, ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            matches=self.matches + other.matches,
            missed=self.missed + other.missed,
            extra=self.extra + other.extra,
        )

    def counts(self) -> dict[str, int]:
        grades = Counter(match.grade for match in self.matches)
        panels = Counter(match.panels for match in self.matches)
        roles = [m.reference.role == m.extracted.role for m in self.matches if m.reference.role]
        reference = [*(match.reference for match in self.matches), *self.missed]
        return {
            "reference_claims": len(reference),
            "reference_claims_with_no_figure": sum(not claim.panel for claim in reference),
            "extracted_claims": len(self.matches) + len(self.extra),
            "matched": len(self.matches),
            "exact_matches": grades["exact"],
            "partial_matches": grades["partial"],
            "missed_claims": len(self.missed),
            "extra_claims": len(self.extra),
            "roles_compared": len(roles),
            "roles_same": sum(roles),
            "panels_compared": len(self.matches) - panels["no_figure"],
            **{f"panels_{kind}": panels[kind] for kind in get_args(Agreement)},
        }

    def metrics(self) -> dict[str, float | None]:
        n = self.counts()
        overlapping = n["panels_same"] + n["panels_overlap"]
        claims = Counts(
            correct=n["matched"], extracted=n["extracted_claims"], gold=n["reference_claims"]
        )
        return {
            "claim_recovery": claims.recall,
            "claim_precision": claims.precision,
            "role_agreement": _share(n["roles_same"], n["roles_compared"]),
            "panel_agreement": _share(n["panels_same"], n["panels_compared"]),
            "panel_overlap": _share(overlapping, n["panels_compared"]),
        }

    def role_confusion(self) -> dict[str, dict[str, int]]:
        """Reference role, then extracted role, to the number of matches."""
        pairs = Counter((m.reference.role, m.extracted.role or "(none)") for m in self.matches)
        table: dict[str, dict[str, int]] = {}
        for (ours, theirs), count in sorted(pairs.items()):
            if ours:
                table.setdefault(ours, {})[theirs] = count
        return table


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
