import random
import shutil
import subprocess
import sys

import pytest

from schemalift import installation
from schemalift.errors import InputError
from schemalift.references.claims.claim import Claim
from schemalift.references.claims.embedding import model_files
from schemalift.references.claims.reference import ClaimReference
from schemalift.references.claims.scoring import CLAIMS, score_claims
from schemalift.references.kinds import ClaimSettings, LabelSettings, open_reference
from schemalift.references.reference import Attempt
from schemalift.schema.load import load_schema
from schemalift.scoring.score import confusion
from schemalift.scoring.settings import ScoringSettings

EXAMPLE = installation.root() / "examples" / "claims"
LEXICAL = ClaimSettings(folder="claims", matcher="lexical")
JUDGE = ClaimSettings(folder="", judge="lab/judge", compare_with=("lexical",))
REFERENCE = [
    Claim(text="Shade widens fern leaves.", role="empirical", slug="shade"),
    Claim(text="Roots ignore light.", role="control", slug="roots"),
]
REWORDED = [
    Claim(text="Illumination is irrelevant underground.", role="empirical"),
    Claim(text="In shade, the leaves of ferns widen.", role="empirical"),
]


def score_with(reference, paper, extraction):
    attempt = Attempt(paper, reference.gold[paper], extraction, CLAIMS.schema, (), ask=None)
    return reference.score(attempt, ScoringSettings())


def judged(*replies):
    prompts = []

    def ask(_model, _system, prompt):
        prompts.append(prompt)
        return replies[len(prompts) - 1]

    return score_claims(REFERENCE, REWORDED, JUDGE, ask=ask), prompts


@pytest.mark.parametrize("matcher", ["lexical", pytest.param("offline", marks=pytest.mark.weights)])
def test_each_real_paper_scores_fully_against_itself_and_nothing_against_another(
    real_data, matcher
):
    settings = ClaimSettings(folder="claims", matcher=matcher)
    reference = open_reference(real_data, settings, None, LabelSettings())
    papers = list(reference.gold)
    for paper, other in zip(papers, papers[1:] + papers[:1], strict=True):
        claims = list(reference.gold[paper].data["claims"])
        random.Random(0).shuffle(claims)
        result = score_with(reference, paper, {"claims": claims})
        assert set(result.extra_metrics.values()) == {1.0}
        assert result.total.f1 == 1
        assert result.details["matcher"].startswith(matcher)
        wrong = score_with(reference, paper, reference.gold[other].data)
        assert wrong.extra_metrics["claim_recovery"] == 0


@pytest.mark.parametrize("extraction", [None, {}, "prose", {"claims": [None, {"role": "scope"}]}])
def test_an_empty_extraction_recovers_nothing(extraction):
    reference = open_reference(EXAMPLE, LEXICAL, None, LabelSettings())
    metrics = score_with(reference, "ferns", extraction).extra_metrics
    assert metrics["claim_recovery"] == metrics["claim_precision"] == 0
    assert metrics["role_agreement"] is None


def test_a_prediction_is_not_its_result():
    reference = [Claim(text="If the memory needs protein, cooling should erase it in pond snails.")]
    result = [Claim(text="Cooling erases avoidance in snails.")]
    assert score_claims(reference, result, LEXICAL).extra_metrics["claim_recovery"] == 0


def test_the_judge_is_asked_once_and_its_disagreements_are_listed():
    result, prompts = judged(
        "Here:\n```yaml\nmatches:\n- {extracted: E1, reference: R2, grade: partial}\n"
        "- {extracted: 2, reference: 1, grade: Exact}\n```"
    )
    assert len(prompts) == 1
    assert [match["grade"] for match in result.details["tally"]["matches"]] == ["exact", "partial"]
    assert result.details["matcher"] == "judge (lab/judge)"
    assert result.details["disagreements"] == [
        {
            "claim": "roots",
            "reference": "Roots ignore light.",
            "judge": REWORDED[0].text,
            "lexical": "(no match)",
        }
    ]
    schema = load_schema(str(ClaimReference.schema_path)).model
    assert ("Claim.role", "control", "empirical", 1) in confusion(result, schema)


def test_the_judge_cannot_match_one_claim_twice():
    result, _ = judged(
        "matches:\n- {extracted: E1, reference: R1, grade: partial}\n"
        "- {extracted: E2, reference: R1, grade: exact}"
    )
    assert CLAIMS.pairs(result) == {0: 1}


def test_a_bad_verdict_is_asked_again_and_then_left_to_the_lexical_matcher():
    result, prompts = judged(
        "matches:\n- {extracted: E1, reference: none, grade: none}\n"
        "- {extracted: E2, reference: R9, grade: exact}",
        "I cannot say.",
    )
    assert REWORDED[0].text not in prompts[1]
    assert CLAIMS.pairs(result) == {0: 1}
    assert "lexical for 1 of 2" in result.details["matcher"]


def overruled(folder, text):
    (folder / "overrules.yaml").write_text(text)
    settings = ClaimSettings(
        folder=str(EXAMPLE / "claims"), matcher="lexical", overrules="overrules.yaml"
    )
    return open_reference(folder, settings, None, LabelSettings())


def test_a_person_can_force_and_forbid_a_match(tmp_path):
    reference = overruled(
        tmp_path,
        "format: 1\noverrules:\n"
        "- {paper: ferns, claim: one-greenhouse, extracted: only a single, match: partial}\n"
        "- {paper: ferns, claim: roots-unchanged, match: none}\n"
        "- {paper: ferns, claim: light-capture, extracted: Not there, match: exact}\n",
    )
    extraction = ["Root mass does not change under shade.", "Only a single site was sampled."]
    details = score_with(reference, "ferns", extraction).details
    (match,) = details["tally"]["matches"]
    assert (match["reference"]["slug"], match["overruled"]) == ("one-greenhouse", True)
    assert [each["claim"] for each in details["unused_overrules"]] == ["light-capture"]
    plain = overruled(tmp_path, "")
    assert reference.fingerprint("ferns") != plain.fingerprint("ferns")
    assert reference.fingerprint("snails") == plain.fingerprint("snails")


@pytest.mark.parametrize(
    ("overrule", "message"),
    [
        ("{paper: fern, claim: x, match: none}", "Did you mean 'ferns'"),
        ("{paper: ferns, claim: roots, match: none}", "has no claim 'roots'"),
        ("{paper: ferns, claim: light-capture, match: exact}", "needs `extracted`"),
    ],
)
def test_a_faulty_overrule_is_named(tmp_path, overrule, message):
    with pytest.raises(InputError, match=message):
        overruled(tmp_path, f"- {overrule}")


@pytest.mark.weights
def test_the_embedding_model_can_be_a_folder(tmp_path):
    settings = ClaimSettings(folder=str(EXAMPLE / "claims"), embedding_model="minilm")
    (tmp_path / "minilm").mkdir()
    reference = open_reference(tmp_path, settings, None, LabelSettings())
    extraction = ["Shaded seedlings gain 40% in leaf area."]
    with pytest.raises(InputError, match="holds no embedding model"):
        score_with(reference, "ferns", extraction)
    for path in model_files(ClaimSettings(folder="").embedding_model):
        shutil.copyfile(path, tmp_path / "minilm" / path.name)
    assert score_with(reference, "ferns", extraction).extra_metrics["claim_precision"] == 1


@pytest.mark.weights
def test_the_offline_matcher_pairs_real_paraphrases_and_few_others(real_data):
    script = installation.root() / "benchmarks" / "claim_matching.py"
    command = [sys.executable, script, real_data / "claims", "--seeds", "2"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    row = next(line for line in output.splitlines() if line.startswith("offline"))
    right, false = [int(word[:-1]) for word in row.split() if word.endswith("%")][:2]
    assert right >= 75
    assert false <= 15
