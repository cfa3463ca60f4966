"""The kinds of reference that a study can name besides gold files, and their settings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Protocol, Self

from pydantic import Field, model_validator

from schemalift.errors import InputError
from schemalift.record import Data, Record
from schemalift.references.reference import Attempt
from schemalift.scoring.records import Gold, Score

if TYPE_CHECKING:
    from schemalift.scoring.settings import ScoringSettings

Share = Annotated[float, Field(ge=0, le=1)]
MatcherName = Literal["offline", "lexical", "judge"]

_SECOND_OPINION: dict[MatcherName, tuple[MatcherName, ...]] = {
    "judge": ("offline",),
    "offline": ("lexical",),
    "lexical": (),
}


class ClaimThresholds(Record):
    """What a scorecard must reach to pass."""

    claim_recovery: Share = 0.8
    """The share of reference claims that were extracted."""
    role_agreement: Share = 0.75
    """The share of matched claims that have the reference's role."""
    panel_agreement: Share = 0.9
    """The share of matched claims that name exactly the reference's panels."""


class ClaimSettings(Record):
    """Score against a claim corpus. `claims: PATH` is short for `claims: {folder: PATH}`."""

    folder: str
    """The corpus: one folder per paper, with `index.md` and one Markdown file per claim."""
    matcher: MatcherName = "offline"
    """What pairs claims: embeddings with words, words alone (no download), or a model."""
    judge: str = ""
    """The model that pairs claims. Naming one makes `judge` the default matcher."""
    compare_with: tuple[MatcherName, ...] | None = None
    """Other matchers, whose disagreements are shown and change no score. When absent, `offline`
    for the judge and `lexical` for `offline`."""
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """The offline matcher's ONNX model: a name on the model hub, or a folder."""
    overrules: str | None = None
    """A YAML file of matches that a person has forced or forbidden."""
    thresholds: ClaimThresholds = ClaimThresholds.model_construct()
    """What a scorecard must reach to pass."""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, given: Data) -> Data:
        if isinstance(given, str):
            return {"folder": given}
        if isinstance(given, dict) and given.get("judge"):
            return {"matcher": "judge", **given}
        return given

    @model_validator(mode="after")
    def _judge_is_named(self) -> Self:
        if "judge" in self.matchers and not self.judge:
            raise ValueError("the matcher 'judge' needs `judge`, the name of a model")
        return self

    @property
    def second_opinions(self) -> tuple[MatcherName, ...]:
        others = _SECOND_OPINION[self.matcher] if self.compare_with is None else self.compare_with
        return tuple(dict.fromkeys(name for name in others if name != self.matcher))

    @property
    def matchers(self) -> tuple[MatcherName, ...]:
        return (self.matcher, *self.second_opinions)


class LabelFields(Record):
    """What the fields of a label are called in your files."""

    id: str = "id"
    """The label's own name, for messages."""
    document: str = "pageTitle"
    """The paper that the label belongs to."""
    type: str = "eventType"
    """The kind of event."""
    start: str = "fromRevisionId"
    """Where its range starts: a number, or a date in ISO form."""
    end: str = "toRevisionId"
    """Where its range ends."""
    section: str = "section"
    """The part of the document. It is shown, and not matched."""
    fact: str = "fact"
    """What happened, in words."""
    source: str = "source"
    """Where the label comes from, for the credit."""
    labeler: str = "labeler"
    """Who made the label, for the credit."""


class LabelSettings(Record):
    """How the file that `ground_truth` names is read and matched."""

    fields: LabelFields = LabelFields.model_construct()
    """What the fields of a label are called in your files."""
    types: dict[str, str] = {}
    """The kinds of event, each with a description: the enum of the built-in schema."""
    min_similarity: Annotated[float, Field(gt=0, le=1)] = 0.6
    """How much of their wording two facts must share, from 0 to 1."""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, given: Data) -> Data:
        if isinstance(given, dict) and isinstance(given.get("types"), list):
            return {**given, "types": dict.fromkeys(map(str, given["types"]), "")}
        return given


class Reference(Protocol):
    """A loader and a match rule: all that the grid needs to know of a kind of reference."""

    @property
    def gold(self) -> dict[str, Gold]:
        """By paper."""

    @property
    def files(self) -> tuple[Path, ...]:
        """All that were read."""

    @property
    def schema_path(self) -> Path:
        """The schema, when the study names none."""

    @property
    def template_path(self) -> Path:
        """The prompt, when the study has none."""

    @property
    def judge(self) -> str:
        """The model that scoring asks, or an empty string."""

    @property
    def primary_metric(self) -> str: ...

    def fingerprint(self, paper: str) -> str:
        """Changes whenever this paper's scores could."""

    def score(self, attempt: Attempt, settings: "ScoringSettings", /) -> Score: ...


def open_reference(
    study_dir: Path, claims: ClaimSettings | None, ground_truth: str | None, labels: LabelSettings
) -> Reference | None:
    """The reference that a study's config names, if it names one."""
    if claims and ground_truth:
        raise InputError("config", "both `claims` and `ground_truth` are set", "Keep one of them.")
    if claims:
        from schemalift.references.claims.reference import ClaimReference

        return ClaimReference(study_dir, claims)
    if ground_truth:
        from schemalift.references.labels.reference import LabelReference

        return LabelReference(study_dir, ground_truth, labels)
    return None
