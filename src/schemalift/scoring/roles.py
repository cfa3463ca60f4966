"""Which quantities are results, and which facts are the conditions they were measured under.

Schemas have no word for this, so it is read from the names of slots. Config can say it outright.
"""

from functools import lru_cache

from schemalift.scoring import text as texts
from schemalift.scoring.settings import ScoringSettings
from schemalift.scoring.tree import Entry, Node

_RESULT = frozenset(
    texts.words("output result measurement outcome finding observation endpoint readout response")
)
_CONDITION = frozenset(
    texts.words(
        "condition exposure treatment intervention dose doses dosage dilution timepoint timing "
        "stimulus incubation"
    )
)
_EITHER = frozenset(texts.words("time duration temperature concentration age ph day hour week"))
_SETTING = frozenset(
    texts.words("protocol method subject material reagent equipment medium media culture design")
)
_SUBJECT = frozenset(
    texts.words("subject sample specimen group arm cohort population organism site target analyte")
)
_SPREAD = frozenset(texts.words("sd se sem std stdev deviation error spread uncertainty ci"))
_STATISTIC = _SPREAD.union(
    texts.words(
        "significance significant p pvalue statistic statistical confidence n replicate "
        "comparison compared versus vs reference page figure table"
    )
)
_INCIDENTAL = _STATISTIC.union(
    texts.words(
        "method protocol note notes comment description evidence source quote citation "
        "direction action trend"
    )
)


@lru_cache(maxsize=4096)
def _words(slot: str) -> frozenset[str]:
    return frozenset(texts.name_words(slot))


def is_incidental(slot: str) -> bool:
    """It says how a result was reached or how sure it is, not what it is a result of."""
    return not _words(slot).isdisjoint(_INCIDENTAL)


def is_statistic(slot: str) -> bool:
    """It holds numbers, or the name of another group, that would mislead as a label."""
    return not _words(slot).isdisjoint(_STATISTIC)


def is_spread(slot: str) -> bool:
    return not _words(slot).isdisjoint(_SPREAD) and "mean" not in _words(slot)


def names_condition(slot: str) -> bool:
    return not _words(slot).isdisjoint(_CONDITION) and _words(slot).isdisjoint(_RESULT)


def names_outcome(slot: str) -> bool:
    """It sums a result up in words, as `effect: toxic` does."""
    return slot in ("effect", "conclusion", "interpretation", "change")


def names_subject(slot: str) -> bool:
    return not _words(slot).isdisjoint(_SUBJECT)


def may_name_condition(slot: str) -> bool:
    return names_condition(slot) or not _words(slot).isdisjoint(_EITHER)


def add_roles(node: Node, settings: ScoringSettings, zone: str = "") -> None:
    """`zone` is what the nearest slot above says that its content is."""
    for entry in node.entries():
        if child := entry.child:
            add_roles(child, settings, _zone(entry) or zone)
        elif _is_result(entry, settings, zone):
            entry.role = "result"
        elif (
            zone == "condition"
            or names_condition(entry.slot)
            or (zone != "setting" and may_name_condition(entry.slot))
        ):
            entry.role = "condition"
    node.results = sum(e.child.results if e.child else e.role == "result" for e in node.entries())


def _zone(entry: Entry) -> str:
    words = _words(entry.slot)
    if not words.isdisjoint(_RESULT):
        return "result"
    if not words.isdisjoint(_CONDITION):
        return "condition"
    if not words.isdisjoint(_SETTING) or is_incidental(entry.slot):
        return "setting"
    is_quantity = entry.target and entry.target.shape.unit_slots and not entry.listed
    return "condition" if is_quantity and _beside_result(entry) else ""


def _is_result(entry: Entry, settings: ScoringSettings, zone: str) -> bool:
    if settings.measurements:
        return any(
            each.owner.shape.names_slot(settings.measurements, each.slot)
            for each in (entry, entry.owner.above if entry.measured else None)
            if each
        )
    if not (entry.measured and entry.known) or zone in ("condition", "setting"):
        return False
    above = entry.owner.above
    if zone == "result" and above and not above.listed and not _words(above.slot) & _CONDITION:
        return not is_incidental(entry.slot)
    if names_condition(entry.slot) or is_incidental(entry.slot) or _beside_result(entry):
        return False
    # A lone amount, such as the size of a loan, is one term among many and not a finding.
    listed = any(node.above and node.above.listed for node in entry.owner.lineage())
    return listed or entry.listed or not _words(entry.slot).isdisjoint(_RESULT)


def _beside_result(entry: Entry) -> bool:
    """A time or a concentration is a condition where its object also holds something measured."""
    return may_name_condition(entry.slot) and any(
        (other.measured or (other.child and any(e.measured for e in other.child.walk())))
        and not may_name_condition(other.slot)
        and not is_incidental(other.slot)
        for other in entry.owner.entries()
    )
