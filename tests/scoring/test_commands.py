"""`schemalift score` and `schemalift diff`, and the examples in their pages."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from schemalift.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(command, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)

    return invoke


@pytest.mark.parametrize("page", ["scoring.md", "diff.md"])
def test_the_worked_example_prints_what_the_page_shows(run, request, page):
    text = (request.config.rootpath / "docs" / page).read_text()
    files = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', text, re.DOTALL))
    command, shown = re.search(r"```console\n\$ schemalift (.+?)\n(.*?)```", text, re.S).groups()
    assert run(command, **files).output == shown


def test_score_reads_a_messy_reply_with_settings_synonyms_and_overrules(run, lab_path):
    result = run(
        f"score --schema {lab_path} --gold g.yaml --pred p --json --settings s.yaml "
        "--synonyms y.yaml --overrules o.csv",
        p="Sure:\n```json\n{'title': 'ASA', 'keywords': ['104', 'x'],}\n```\nDone.",
        **{
            "g.yaml": "title: aspirin\nkeywords: [100]",
            "s.yaml": "scoring: {tolerance: 0.05}",
            "y.yaml": "aspirin: [ASA]",
            "o.csv": "Paper;Extracted;Verdict;Remarks\ng;x;Unjudged;ask\n",
        },
    )
    printed = json.loads(result.output)
    assert [printed[key] for key in ("precision", "recall", "f1", "fact_recall")] == [1, 1, 1, 1]
    assert printed["counts"] == {"correct": 2, "extracted": 2, "gold": 2}
    assert (printed["measurement_f1"], printed["status"]) == (None, "repaired")


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--settings", "tolerence: 1", "Did you mean 'tolerance'?"),
        ("--settings", "ignore: [titel]", "Did you mean 'title'?"),
        ("--settings", "slots: {title: exakt}", "slots.title.rule"),
        ("--synonyms", "[a, b]", "entry 1 is not a list of names"),
        ("--overrules", "[{paper: g, path: title, verdict: corect}]", "Did you mean 'correct'?"),
        ("--overrules", "g: [{verdict: correct}]", "names no fact"),
        ("--overrules", "[{papre: g}]", "Did you mean 'paper'?"),
    ],
)
def test_bad_input_gets_a_message(run, lab_path, option, content, message):
    command = f"score --schema {lab_path} --gold g.yaml --pred g.yaml {option} f.yaml"
    result = run(command, **{"g.yaml": "title: x", "f.yaml": content})
    assert (result.exit_code, message in result.output) == (1, True), result.output


GRAPH = """
entities:
  - {id: e1, name: Ada, type: person}
  - {id: e2, name: Acme, type: company}
  - {id: e3, name: Bob, type: person}
relationships:
  - {source: e1, target: e2, type: works_at, tag: EXTRACTED}
  - {source: e3, target: e2, type: works_at, tag: EXTRACTED}
"""


@pytest.mark.parametrize("with_schema", [True, False])
def test_diff_shows_entities_and_edges(run, lab_path, with_schema):
    schema = f"--schema {lab_path}" if with_schema else ""
    renamed = GRAPH.replace("e1", "x").replace("e3", "e1")
    changed = renamed.replace("company", "school").replace("e1, target: e2", "e1, target: x")
    files = {"a.yaml": GRAPH, "b.yaml": renamed, "c.yaml": changed}
    equal = run(f"diff a.yaml b.yaml {schema}", **files)
    assert (equal.exit_code, equal.output) == (0, "")
    result = run(f"diff a.yaml c.yaml --json {schema}")
    changes = json.loads(result.output)["changes"]
    assert [(c["what"], c["subject"], c["before"], c["after"]) for c in changes] == [
        ("value", "Acme", "company", "school"),
        ("link", "Bob -works_at-> Acme", "Acme", "Ada"),
    ]
    assert (result.exit_code, run("diff a.yaml absent.yaml").exit_code) == (1, 2)
