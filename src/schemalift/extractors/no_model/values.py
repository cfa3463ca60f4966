"""The values that one sentence offers for one slot."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from schemalift.extractors.no_model import patterns
from schemalift.extractors.no_model.text import Sentence, stem, stems
from schemalift.record import Data
from schemalift.schema.model import Enum, Schema, Slot

_LISTED_EXAMPLES = re.compile(r"(?:e\.g\.|such as|for example),? ([^().;]+)")
_LINK = re.compile(r"\s*(?:[:=]|,? ?(?:is|was|are|were|such as|including|like|namely)\b)?\s*")
_AND = re.compile(r",? (?:and |or )?")


@dataclass(frozen=True)
class Cues:
    """What the schema says about one slot, in the form in which text is searched for it."""

    slot: Slot
    name: frozenset[str]
    description: frozenset[str]
    examples: tuple[str, ...]
    choices: tuple[tuple[str, frozenset[str], frozenset[str]], ...]
    """Each enum value, with the stems of its name and those that only its description has."""

    @property
    def kind(self) -> str:
        return self.slot.ranges[0].kind

    def named_in(self, sentence: Sentence) -> bool:
        """More than half of the name's words, or half of them and a word of the description."""
        hits = 2 * len(self.name & sentence.stems)
        backed = hits == len(self.name) and not self.description.isdisjoint(sentence.stems)
        return hits > len(self.name) or (hits > 0 and backed)


def cues_of(slot: Slot, schema: Schema) -> Cues:
    listed = [
        example.strip(" '\"")
        for group in _LISTED_EXAMPLES.findall(slot.description)
        for example in re.split(r",| or ", group)
    ]
    enums = [schema.enums[each.name] for each in slot.ranges if each.name in schema.enums]
    return Cues(
        slot=slot,
        name=stems(slot.name),
        description=stems(slot.description) - stems(slot.name),
        examples=tuple(each for each in (*slot.examples, *listed) if stems(each)),
        choices=tuple(choice for enum in enums for choice in _choices(enum)),
    )


def _choices(enum: Enum) -> list[tuple[str, frozenset[str], frozenset[str]]]:
    uses = Counter(word for value in enum.values for word in stems(value.description))
    return [
        (
            value.text,
            stems(value.text),
            frozenset(word for word in stems(value.description) if uses[word] == 1),
        )
        for value in enum.values
    ]


def find_values(cues: Cues, sentence: Sentence) -> list[Data]:
    """Best first."""
    if cues.choices:
        return _enum_values(cues, sentence)
    if cues.slot.pattern or cues.kind in ("curie", "enum", "object"):
        return _identifiers(cues, sentence)
    named = cues.named_in(sentence)
    if cues.kind in ("number", "integer"):
        return _numbers(cues, sentence) if named or cues.slot.unit else []
    if cues.kind == "boolean":
        return [not patterns.NEGATION.search(sentence.text)] if named else []
    if cues.kind == "date" or stem("date") in cues.name:
        subject = cues.name - {stem("date")}
        return patterns.dates(sentence.text) if subject & sentence.stems or not subject else []
    examples = [each for each in cues.examples if _mentions(sentence, each)]
    return examples + (_phrases_at_cue(cues, sentence) if named else [])


def nearest_first(cues: Cues, sentence: Sentence) -> list[patterns.Quantity]:
    places = [word.end for word in sentence.words if word.stem in cues.name] or [0]
    return sorted(
        patterns.quantities(sentence.text),
        key=lambda quantity: min(abs(quantity.start - place) for place in places),
    )


def _enum_values(cues: Cues, sentence: Sentence) -> list[Data]:
    """A value counts when its whole name is there, or two words of its name and description."""
    ranked: list[tuple[bool, int, int, str]] = []
    for text, name, described in cues.choices:
        whole = bool(name) and name <= sentence.stems
        hits = len((name | described) & sentence.stems)
        if whole or hits >= 2:
            ranked.append((not whole, -hits, len(ranked), text))
    return [text for *_, text in sorted(ranked)]


def _identifiers(cues: Cues, sentence: Sentence) -> list[Data]:
    curies: list[Data] = patterns.CURIE.findall(sentence.text)
    if not cues.slot.pattern:
        return curies if cues.named_in(sentence) else []
    tokens = [token.strip(".,;:()[]") for token in sentence.text.split()]
    candidates = curies + (tokens if cues.named_in(sentence) else [])
    return [each for each in candidates if re.fullmatch(cues.slot.pattern, each)]


def _numbers(cues: Cues, sentence: Sentence) -> list[Data]:
    found = nearest_first(cues, sentence)
    if cues.slot.unit:
        same = [each for each in found if each.unit == cues.slot.unit]
        found = same or [each for each in found if not each.unit and cues.named_in(sentence)]
    if cues.kind == "integer":
        return [int(each.number) for each in found if re.fullmatch(r"-?\d{1,18}", each.number)]
    return [float(each.number) for each in found]


def _mentions(sentence: Sentence, example: str) -> bool:
    if example.lower() not in sentence.text.lower():
        return False
    return bool(re.search(rf"(?<!\w){re.escape(example)}(?!\w)", sentence.text, re.IGNORECASE))


def _phrases_at_cue(cues: Cues, sentence: Sentence) -> list[Data]:
    """For the cue `port`: `the port Hamburg`, `ports such as A and B`, or `a river port`."""
    found: list[Data] = []
    for index, phrase in enumerate(sentence.phrases):
        hits = [place for place, word in enumerate(phrase) if word.stem in cues.name]
        if not hits:
            continue
        if after := phrase[hits[-1] + 1 :]:
            found.append(sentence.spell(after))
        elif listed := _listed_after(sentence, index):
            found += listed
        elif len(phrase) > len(hits):
            found.append(sentence.spell(phrase))
    return found


def _listed_after(sentence: Sentence, index: int) -> list[str]:
    listed: list[str] = []
    phrases = sentence.phrases[index:]
    for before, phrase in pairwise(phrases):
        between = sentence.text[before[-1].end : phrase[0].start]
        if not (_AND if listed else _LINK).fullmatch(between):
            break
        listed.append(sentence.spell(phrase))
    return listed
