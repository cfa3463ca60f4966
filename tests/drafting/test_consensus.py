import copy

import pytest
import yaml

from schemalift import installation
from schemalift.drafting.consensus import Election
from schemalift.drafting.gold_file import render
from schemalift.drafting.places import places
from schemalift.papers.document import Page
from schemalift.references.gold import load_gold
from schemalift.schema.load import load_schema
from schemalift.scoring.diff import diff
from schemalift.scoring.settings import ScoringSettings

GRAPH = installation.root() / "examples/graph"
PAGES = [Page(number=1, text=(GRAPH / "notes/glacier.md").read_text())]


@pytest.fixture(scope="module")
def schema():
    return load_schema(str(GRAPH / "schema.yaml")).model


def truth(prefix="e"):
    text = (GRAPH / "answers/large-model/glacier.yaml").read_text()
    for number in "1234":
        text = text.replace(f"e{number}", f"{prefix}{number}")
    return yaml.safe_load(text)


def drafted(schema, **extractions):
    return Election(extractions, schema, ScoringSettings(), PAGES).draft()


def test_an_empty_key_is_not_its_own_parent(schema):
    odd = {**truth(), "": {"entities": []}}
    assert "" not in places(odd)
    assert drafted(schema, a=odd, b=truth()).data["entities"] == truth()["entities"]


def test_the_majority_is_right_where_every_model_is_wrong_somewhere(schema):
    a, b, c = truth("a"), truth("b"), truth("c")
    a["entities"].append({"id": "a9", "name": "Polar Bank", "type": "organisation"})
    a["relationships"][0]["tag"] = "AMBIGUOUS"
    del b["entities"][3], b["relationships"][2]
    del c["relationships"][1]
    c["entities"].reverse()
    given = copy.deepcopy([a, b, c])

    draft = drafted(schema, a=a, b=b, c=c)

    assert diff(draft.data, truth(), schema) == ()
    assert "Polar Bank" in {vote.fact.gold for vote in draft.left_out}
    assert {vote.voters for vote in draft.kept if vote.fact.gold == "Skua radar"} == {("a", "c")}
    assert [a, b, c] == given


def test_an_added_edge_points_at_the_drafts_own_entities(schema):
    a, b = truth("a"), truth("b")
    del a["relationships"][1], b["relationships"][2]
    assert diff(drafted(schema, a=a, b=b).data, truth(), schema) == ()


def test_the_file_lists_disputes_first_and_loads_as_unreviewed_gold(schema, tmp_path):
    odd = truth("c")
    odd["entities"][0]["name"] = "Mara\nentities: []\u2028x: \ufffe"
    text = render(drafted(schema, a=truth("a"), b=truth("b"), c=odd))
    assert text.index("Mara Lind") < text.index("AGREED") < text.index("entities[3].name: Skua")
    assert 'page 1: "' in text
    (tmp_path / "glacier.yaml").write_text(text)
    gold = load_gold(tmp_path / "glacier.yaml", schema)
    assert (gold.labelled_by, gold.reviewed) == ("model", False)
    assert diff(gold.data, truth(), schema) == ()


def test_real_gold_is_its_own_consensus(real_data):
    schema = load_schema(str(real_data / "soma/schema/soma.yaml")).model
    gold = load_gold(real_data / "soma/gold/haswell2017.yaml", schema).data
    shorter = {key: value[:-1] for key, value in gold.items()}
    draft = drafted(schema, a=shorter, b=gold, c=gold)
    assert diff(draft.data, gold, schema) == ()
    assert draft.left_out == ()


@pytest.mark.parametrize("odd", [["e1", "e2"], {"a": 1}, 7, True])
@pytest.mark.parametrize("slot", ["id", "name"])
def test_a_value_of_the_wrong_shape_is_outvoted(schema, slot, odd):
    spoilt = truth()
    spoilt["entities"][0][slot] = odd
    assert diff(drafted(schema, a=truth(), b=spoilt, c=truth()).data, truth(), schema) == ()
