import pytest
import yaml

from schemalift.errors import InputError
from schemalift.study.chain import load_chains

STEPS = [
    {"name": "read", "prompt": "Read.", "part": "results"},
    {"name": "notes", "prompt": "Note.", "system": "Be brief."},
    {"name": "join", "prompt": "Join.", "inputs": ["read", "notes"]},
    {"name": "review", "prompt": "Review.", "inputs": "join"},
]


@pytest.fixture
def load(tmp_path):
    def load(content, variants=(), skipped=()):
        (tmp_path / "extract.yaml").write_text(yaml.safe_dump(content))
        return load_chains(tmp_path / "extract.yaml", variants, skipped)

    return load


def test_steps_get_their_defaults(load):
    chain = load({"system": "Hello.", "steps": STEPS})["default"]
    assert [step.part for step in chain] == [("results",), ("all",), ("none",), ("none",)]
    assert [step.system for step in chain] == ["Hello.", "Be brief.", "Hello.", "Hello."]


@pytest.mark.parametrize(
    ("skipped", "inputs"),
    [
        (["review"], {"read": (), "notes": (), "join": ("read", "notes")}),
        (["join"], {"read": (), "notes": (), "review": ("read", "notes")}),
        (["notes"], {"read": (), "join": ("read",), "review": ("join",)}),
        (["join", "review"], {"notes": ()}),
    ],
)
def test_a_step_that_is_off_hands_on_its_inputs(load, skipped, inputs):
    chain = load({"steps": STEPS}, skipped=skipped)["default"]
    assert {step.name: step.inputs for step in chain} == inputs


def test_a_variant_changes_only_what_it_names(load):
    variants = {"a": {"prompt": "Other."}, "b": {"system": "Terse."}}
    content = {"system": "Hello.", "prompt": "Go.", "variants": variants}
    wording = {name: (step.system, step.prompt) for name, (step,) in load(content).items()}
    assert wording == {
        "default": ("Hello.", "Go."),
        "a": ("Hello.", "Other."),
        "b": ("Terse.", "Go."),
    }
    assert list(load(content, variants=["b"])) == ["default", "b"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"system": "Hello."}, "there is no prompt"),
        ({"promt": "Go."}, "Did you mean 'prompt'?"),
        ({"prompt": "Go.", "steps": STEPS}, "both"),
        ({"steps": STEPS[::-1]}, "no earlier step"),
        ({"steps": STEPS[:2]}, "paid for and not used"),
        ({"steps": [STEPS[0], STEPS[0]]}, "two steps"),
        ({"steps": [{**STEPS[0], "part": "result"}]}, "Did you mean 'results'?"),
        ({"steps": [{**STEPS[0], "name": "../up"}]}, "steps.0.name"),
        ({"steps": [{**STEPS[0], "enabled": False}]}, "switched off"),
    ],
)
def test_a_bad_chain_is_named(load, content, words):
    with pytest.raises(InputError) as error:
        load(content)
    assert words in str(error.value)
