"""A claim corpus as a study's reference."""

from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.references.claims.claim import claims_in
from schemalift.references.claims.corpus import load_corpus
from schemalift.references.claims.overrules import MatchOverrule, load_match_overrules
from schemalift.references.kinds import ClaimSettings
from schemalift.references.reference import Attempt
from schemalift.scoring.records import Score
from schemalift.scoring.settings import ScoringSettings

MATCHER_VERSION = 1
"""Raised by every change that can move a match."""


class ClaimReference:
    schema_path = Path(__file__).with_name("schema.yaml")
    template_path = Path(__file__).with_name("extract.yaml")
    primary_metric = "claim_recovery"

    def __init__(self, study_dir: Path, settings: ClaimSettings) -> None:
        self.settings = settings
        self.corpus = load_corpus(study_dir / Path(settings.folder).expanduser())
        self.gold = {name: paper.gold for name, paper in self.corpus.items() if paper.claims}
        if not self.gold:
            fix = "A claim is a Markdown file with `claim:` in its front matter."
            raise InputError(study_dir / settings.folder, "it holds no claim", fix)
        self.judge = settings.judge if "judge" in settings.matchers else ""
        self.files = tuple(path for paper in self.corpus.values() for path in paper.files)
        self.overrules: tuple[MatchOverrule, ...] = ()
        if settings.overrules:
            self.overrules = load_match_overrules(study_dir / settings.overrules, self.corpus)
            self.files += (study_dir / settings.overrules,)
        self._located = settings
        if (folder := study_dir / Path(settings.embedding_model).expanduser()).is_dir():
            self._located = settings.model_copy(update={"embedding_model": str(folder.resolve())})

    def fingerprint(self, paper: str) -> str:
        claims = self.corpus[paper].claims if paper in self.corpus else ()
        return files.digest(
            [
                MATCHER_VERSION,
                self.settings.model_dump(exclude={"folder", "overrules", "thresholds"}),
                [claim.model_dump() for claim in claims],
                [overrule.model_dump() for overrule in self.overrules if overrule.paper == paper],
            ]
        )

    def score(self, attempt: Attempt, settings: ScoringSettings) -> Score:
        from schemalift.references.claims.scoring import score_claims

        # Only the corpus knows the slugs, and an attempt may bring other gold.
        is_own = self.gold.get(attempt.paper) == attempt.gold
        return score_claims(
            self.corpus[attempt.paper].claims if is_own else claims_in(attempt.gold.data),
            claims_in(attempt.extraction),
            self._located,
            ask=attempt.ask,
            overrules=[overrule for overrule in self.overrules if overrule.paper == attempt.paper],
            pages=attempt.pages,
            ignore=settings.ignore,
        )
