from pathlib import Path

import openpyxl
import pytest
from small_schema import SCHEMA

from schemalift.errors import InputError
from schemalift.papers.parts import part_text
from schemalift.papers.read import read_paper
from schemalift.references.gold import find_gold, load_gold
from schemalift.schema.load import load_schema

CHECKOUT = Path(__file__).parents[2]
ASSAY = {"name": "a", "dose": 1.5, "date": "2024-02-13", "duration": {"value": 0.5, "unit": "h"}}


def load(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return load_gold(tmp_path / name, SCHEMA)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.yml", f"assays: {ASSAY}"),
        ("g.yml", f"Container:\n  assays: {ASSAY}"),
        ("g.JSON", str([ASSAY]).replace("'", '"')),
        ("g.csv", "name,dose,date,duration\na,1.5,02/13/2024,0.5 h"),
        ("g.yaml", f"```yaml\nassays: {ASSAY}\n```\n"),
        ("g.csv", "```csv\nname,dose,date,duration,Remarks\na,１．５,2024-02-13,0.5 h,ok\n```"),
        ("g.csv", "Gold\n\nName;Dose;Date;Duration\na;1,5;13.02.2024;0,5 h"),
        (
            "g.tsv",
            "assays.name\tdose\tdate\tduration.value\tduration.unit\na\t1.5\t2024/2/13\t.5\th",
        ),
    ],
)
def test_every_form_gives_the_same_gold(tmp_path, name, text):
    assert load(tmp_path, name, text).data == {"assays": [ASSAY]}


def test_gold_says_what_it_covers_and_who_made_it(tmp_path):
    about = "{format: 1, complete: no, scope: Assay, labelled_by: People, credit: Us}"
    gold = load(tmp_path, "g.yaml", f"_gold: {about}\ntitle: t")
    assert (gold.complete, gold.scope, gold.labelled_by) == (False, ("Assay",), "people")
    assert gold.data == {"title": "t"}


@pytest.mark.parametrize(
    ("text", "doses"),
    [
        ("dose;name\n1,234;a\n0,5;b", [1.234, 0.5]),
        ("dose;name\n1.234;a\n2.000,5;b", [1234, 2000.5]),
        ('dose,name\n"1,234",a\n0.5,b', [1234, 0.5]),
        ("dose,name\n1.234,a", [1.234]),
    ],
)
def test_a_column_settles_its_decimal_mark(tmp_path, text, doses):
    assert [each["dose"] for each in load(tmp_path, "g.csv", text).data["assays"]] == doses


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.yaml", "", "empty"),
        ("g.yaml", "just words", "not a mapping"),
        ("g.yaml", "_gold: {compleet: false}", "Did you mean 'complete'"),
        ("g.yaml", "_gold: {scope: [Asay]}", "Did you mean 'Assay'"),
        ("g.yaml", "_gold: {labelled_by: me}", "labelled_by is 'me'"),
        ("g.yaml", "_gold: {format: 2}", "format is 2"),
        ("g.csv", "name,dosse\na,1", "Did you mean 'dose'"),
        ("g.csv", "name;dose\na;1,234", "line 2 has '1,234', which could be 1234 or 1.234"),
        ("g.csv", "name,date\na,01/02/2024", "day and month"),
        ("g.csv", "title,name\nx,a\ny,b", "line 3 gives 'title' a second value"),
        ("g.csv", "paper,name\nx,a\ny,b", "several papers"),
    ],
)
def test_bad_gold_is_refused_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, name, text)


def test_files_match_papers_in_any_letter_case(tmp_path):
    for name in ["SMITH 2020.v2.YAML", "a?b.yml", "stray.yaml", "README.md", ".hidden.yaml"]:
        (tmp_path / name).write_text("title: t")
    found = find_gold(tmp_path, ["Smith 2020.v2", "a_b", "other"], SCHEMA)
    assert (set(found.gold), found.unmatched) == ({"Smith 2020.v2", "a_b"}, ("stray.yaml",))
    (tmp_path / "a_b.json").write_text("{}")
    with pytest.raises(InputError, match="also has gold"):
        find_gold(tmp_path, ["a_b"], SCHEMA)


def test_one_workbook_holds_several_papers_and_classes(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Paper", "name", "chemicals", "_gold.labelled_by"], ["A.pdf", "x", "p; q", "people"]]
    for row in [*rows, ["A.pdf", "y", "p; q"], ["b"], ["gone", "z"]]:
        book.active.append(row)
    donors = book.create_sheet("Donors")
    for row in [["paper", "code", "age"], ["A.pdf", "d", 41]]:
        donors.append(row)
    book.save(tmp_path / "all.xlsx")
    found = find_gold(tmp_path / "all.xlsx", ["a", "b"], SCHEMA)
    assert found.gold["a"].data == {
        "assays": [{"name": "x"}, {"name": "y"}],
        "chemicals": ["p", "q"],
        "donors": [{"code": "d", "age": 41}],
    }
    assert (found.gold["a"].labelled_by, found.gold["b"].data) == ("people", {})
    assert found.unmatched == ("gone",)
    assert find_gold(tmp_path, ["a", "b"], SCHEMA) == found


def test_the_bundled_papers_state_their_gold_and_say_that_they_are_invented():
    schema = load_schema(str(CHECKOUT / "schema" / "schema.yaml")).model
    papers = {path.stem: path for path in (CHECKOUT / "papers").glob("*.pdf")}
    found = find_gold(CHECKOUT / "gold", papers, schema)
    assert len(found.gold) == len(papers) >= 6
    for paper, gold in found.gold.items():
        text = " ".join(part_text(read_paper(papers[paper]), ["all"]).split()).casefold()
        assert "invented for the schemalift example" in text
        assert gold.labelled_by == "model"
        for slot, value in gold.data.items():
            stated = "{value} {unit}".format(**value) if isinstance(value, dict) else value
            assert slot == "effect" or stated.casefold() in text
