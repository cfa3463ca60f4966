"""All the checks that need no gold, on an extraction or on gold itself."""

from collections import Counter
from collections.abc import Iterator, Sequence

from schemalift.checks import links, vocabulary
from schemalift.checks.dates import dates_not_in_paper
from schemalift.checks.identifiers import Identifiers
from schemalift.checks.ontology import Ontology
from schemalift.checks.records import Problem, Tally, shorten
from schemalift.checks.validity import Validity
from schemalift.checks.walk import Walker
from schemalift.papers.document import Page
from schemalift.record import Data, Record
from schemalift.schema.model import Schema
from schemalift.schema.source import Node
from schemalift.scoring.grounding import Grounded, ground

METRICS = (
    "schema_valid",
    "known_keys",
    "enum_compliance",
    "grounded",
    "ids_well_formed",
    "ids_exist",
    "ids_match_label",
)


class Checks(Record):
    metrics: dict[str, float | None] = {}
    """Each from 0 to 1, or None where there is nothing to judge."""
    schema_errors: dict[str, int] = {}
    """The validator's errors, by kind."""
    problems: tuple[Problem, ...] = ()
    grounding: tuple[Grounded, ...] = ()


class Checker:
    """Made once for a study; `check` may be called from many threads."""

    def __init__(self, schema: Schema, json_schema: Node, ontology: Ontology | None = None) -> None:
        self._schema = schema
        self._validity = Validity(json_schema)
        self._walker = Walker(schema)
        self._identifiers = Identifiers(schema, ontology)
        self._reachable = links.reachable_classes(schema)

    def check(self, data: Data, pages: Sequence[Page] = ()) -> Checks:
        """With no pages, nothing is said about what the paper holds."""
        if self._schema.root_list and isinstance(data, list):
            data = {self._schema.root_list: data}
        errors = self._validity.problems(data)
        contents = self._walker.walk(data)
        ids = self._identifiers.check(contents)
        grounding = ground(data, self._schema, pages) if pages else ()
        tallies = (
            Tally(int(not errors), 1),
            vocabulary.known_keys(contents),
            vocabulary.enum_compliance(contents, self._schema),
            Tally(sum(each.page is not None for each in grounding), len(grounding)),
            ids.well_formed,
            ids.exist,
            ids.match_label,
        )
        broken = {error.path for error in errors if error.kind == "broken_pattern"}
        return Checks(
            metrics={name: tally.share for name, tally in zip(METRICS, tallies, strict=True)},
            schema_errors=dict(sorted(Counter(error.kind for error in errors).items())),
            problems=(
                *errors,
                *(problem for problem in ids.well_formed.problems if problem.path not in broken),
                *ids.exist.problems,
                *ids.match_label.problems,
                *links.conflicting_ids(contents),
                *links.dangling_references(contents, self._reachable),
                *dates_not_in_paper(contents, pages),
                *_numbers_not_in_paper(grounding),
            ),
            grounding=grounding,
        )


def _numbers_not_in_paper(grounding: Sequence[Grounded]) -> Iterator[Problem]:
    for each in grounding:
        if each.kind == "number" and each.page is None:
            message = f"{shorten(each.value)} is not in the paper"
            yield Problem(kind="number_not_in_paper", path=each.path, message=message)
