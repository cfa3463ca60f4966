"""One claim, and the claims in gold or in an extraction."""

import re
from collections.abc import Mapping

from schemalift.record import Data, Record
from schemalift.references.claims.panels import Panel, find_panels, spell
from schemalift.references.items import field, items_in

KEY = "claims"
_TEXT_KEYS = ("claim", "text", "statement", "claim_text")
_PANEL_KEYS = ("panel", "panels", "figure", "figures")


class Claim(Record):
    text: str
    role: str = ""
    panel: str = ""
    """In one spelling, and empty when the claim names no figure or table."""
    slug: str = ""
    """A reference claim's name."""

    @property
    def panels(self) -> frozenset[Panel]:
        return find_panels(self.panel)

    def as_data(self) -> dict[str, str]:
        """In the shape of the built-in schema."""
        slots = {"claim": self.text, "role": self.role, "panel": self.panel}
        return {slot: value for slot, value in slots.items() if value}


def read_claim(item: Mapping[str, Data], slug: str = "") -> Claim:
    """Panels stand on the claim or, in a corpus, on each of its assertions."""
    places = (item, *items_in(item.get("assertions"), "assertions", "panel"))
    named = (field(place, key) for place in places for key in _PANEL_KEYS)
    return Claim(
        text=field(item, *_TEXT_KEYS),
        role=re.sub(r"[\W_]+", "-", field(item, "role").casefold()).strip("-"),
        panel=spell({panel for text in named for panel in find_panels(text, "figure")}),
        slug=slug,
    )


def claims_in(data: Data) -> list[Claim]:
    """In the order of the data. An item that states nothing has an empty text."""
    return [read_claim(item) for item in items_in(data, KEY, "claim")]
