"""From a paper's headings to its sections, whatever the format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from schemalift.papers.document import Section, SectionKind

MAIN_KINDS = frozenset({"introduction", "methods", "results", "discussion"})

NUMBERING = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}(?=[.)\s]))[.)]?\s*\|?\s*(?=[^\W\d_])")

_METHOD = r"method(?:s|ology)?"
_TITLES: dict[SectionKind, str] = {
    "abstract": r"(?:structured |graphical )?abstract|(?:author |executive )?summary",
    "introduction": r"introduction|background|main|motivation",
    "methods": (
        rf"(?:online |star ?|research |experimental |detailed )?{_METHOD}(?: summary| details)?"
        r"|materials?|experimental(?: section| procedures?| design| details| set ?up)?"
        r"|(?:study|research) design"
    ),
    "results": r"(?:experimental |main )?results?|findings|experiments|evaluation",
    "discussion": r"(?:general )?discussions?|conclusions?|concluding remarks|limitations",
    "references": r"references?(?: cited| list)?|bibliography|(?:literature|works) cited",
    "other": (
        r"acknowledge?ments?|funding(?: information| sources?| statement)?"
        r"|(?:authors?|credit authorship) (?:contributions?|information|details)(?: statement)?"
        r"|(?:declaration of )?(?:competing (?:financial )?interests?|conflicts? of interests?)"
        r"(?: statement)?|(?:data|code) (?:availability|accessibility)(?: statement)?"
        r"|(?:supplementary|supplemental|supporting|additional) (?:information|materials?|data)"
        r"|appendix(?: \w\b.*)?|appendices|declarations|disclosures?|abbreviations"
        r"|figure (?:legends|captions)|figures|tables"
    ),
}
# Words that only ever keep a known title company: "Patients and methods".
_COMPANIONS = re.compile(
    r"patients|subjects|participants|data|animals|notes|analysis|outlook|perspectives?|aims?"
    r"|objectives?|future (?:work|directions)|related work|implications|recommendations"
)


@dataclass(frozen=True)
class Heading:
    title: str
    start: int
    level: int = 1
    kind: SectionKind | None = None
    """Set where the file states it. Otherwise it follows from the title."""


def title_kinds(title: str) -> tuple[SectionKind, ...]:
    """The kinds that a title names: two for `3. Results and Discussion`, none for most."""
    if len(title) > 80:
        return ()
    numbered = NUMBERING.match(title)
    words = title[numbered.end() :] if numbered else title
    words = re.sub(r"[&,/]", " and ", re.sub(r"['’]", "", words.lower()))
    words = " ".join(re.findall(r"[^\W_]+", words))
    if re.fullmatch(r"(?:\w )+\w", words):  # a b s t r a c t
        words = words.replace(" ", "")
    kinds: list[SectionKind] = []
    for name in re.split(r"(?: and)+ ", words):
        found = [kind for kind, pattern in _TITLES.items() if re.fullmatch(pattern, name)]
        if not found and not _COMPANIONS.fullmatch(name):
            return ()
        kinds += found
    if len(kinds) > 1:  # "Summary and conclusions" is no abstract
        kinds = [kind for kind in kinds if kind != "abstract"]
    return tuple(dict.fromkeys(kinds))


def numbering_depth(title: str) -> int:
    """2 for `3.1 Proteins`, and 0 for a title with no number."""
    numbered = NUMBERING.match(title)
    return numbered[1].count(".") + 1 if numbered else 0


def build_sections(headings: Sequence[Heading], length: int) -> tuple[Section, ...]:
    """Sections that cover a text of `length` characters. What precedes them all is `front`."""
    ordered = sorted({h.start: h for h in headings}.values(), key=lambda h: h.start)
    if not ordered or ordered[0].start > 0:
        ordered.insert(0, Heading("", 0, kind="front"))
    sections: list[Section] = []
    kinds: tuple[SectionKind, ...] = ("front",)
    for heading, end in zip(ordered, [h.start for h in ordered[1:]] + [length], strict=True):
        kinds = _kinds_under(heading, kinds)
        sections.append(
            Section(
                kind=kinds[0],
                also=kinds[1] if len(kinds) > 1 else None,
                title=heading.title,
                level=heading.level,
                start=heading.start,
                end=end,
            )
        )
    return tuple(sections)


def _kinds_under(heading: Heading, before: tuple[SectionKind, ...]) -> tuple[SectionKind, ...]:
    named = title_kinds(heading.title)
    if heading.kind:
        return named if heading.kind in named else (heading.kind,)
    if heading.level > 1:
        return before
    if (
        named == ("abstract",)
        and MAIN_KINDS.intersection(before)
        and "ummary" in heading.title.lower()
    ):
        return ("discussion",)
    return named or ("other",)
