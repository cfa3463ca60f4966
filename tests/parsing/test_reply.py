import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from small_schema import SCHEMA

from schemalift.parsing.conform import conform
from schemalift.parsing.datafile import dump_yaml
from schemalift.parsing.reply import parse_reply

DATA = {"assays": [{"name": "a", "dose": 1}, {"name": "b", "dose": 2.5}]}
YAML = "assays:\n  - name: a\n    dose: 1\n  - name: b\n    dose: 2.5\n"
JSON = json.dumps(DATA)
INDENTED = "".join(f"  {line}\n" for line in YAML.splitlines())


def read(text, **options):
    parsed = parse_reply(text, SCHEMA, **options)
    return parsed.data, parsed.status


@pytest.mark.parametrize(
    "text",
    [
        YAML,
        JSON,
        f"Here you go:\n```yaml\n{YAML}```\nNote: doses are in mM.",
        f"Here you go: ```json\n{JSON}\n``` Anything else?",
        f"```json {JSON}```",
        f"```json\n{JSON}```",
        f"```\n{YAML}```",
        f"~~~YAML\n{YAML}~~~",
        f"1. The data:\n  ```yaml\n{INDENTED}  ```",
        f"```python\nx = {{'assays': 3}}\n```\n```yaml\n{YAML}```",
        "\ufeff" + YAML.replace("\n", "\r\n"),
        f"<think>\n```yaml\nassays: [{{name: draft}}]\n```\n</think>\n{YAML}",
        f"<thinking>title: draft</thinking>{JSON}",
        f"title: draft\n</think>\n{YAML}",
        "```yaml\nassays: [{name: a, dose: 1}]\n```\nAnd:\n"
        "```yaml\nassays:\n- name: b\n  dose: 2.5\n```",
        "---\nassays: [{name: a, dose: 1}]\n---\nassays: [{name: b, dose: 2.5}]\n...\n",
        f"```yaml\n{YAML}```\nThe same as JSON:\n```json\n{JSON}\n```",
        f"Container:\n{INDENTED}",
        f"extracted_data:\n{INDENTED}",
        f"[{JSON}]",
        f'{{"result": [{{"Container": {JSON}}}]}}',
        json.dumps(DATA["assays"]),
        f"{YAML}\nExplanation:\n- I found two assays.\n- Both have a dose.",
        f"Here is the YAML you asked for:\n{YAML}\nNote: doses are in mM.",
    ],
)
def test_the_answer_is_found_in_its_wrapping(text):
    assert read(text) == (DATA, "success")


@pytest.mark.parametrize(
    "text",
    [
        '{"assays": [{"name": "a", "dose": 1,}, {"name": "b", "dose": 2.5},],}',
        '{"assays": [ // two\n{"name": "a", /* mM */ "dose": 1}, {"name": "b", "dose": 2.5}]}',
        '// data\n{\n  # two\n"assays": [{"name": "a", "dose": 1}, {"name": "b", "dose": 2.5}]}',
        str(DATA),
        "{assays: [{name: a, dose: 1, note: None}, {name: “b”, dose: 2.5}, ...]}",
        '{"assays": [{"name": "a"\n"dose": 1} {"name": "b" "dose": 2.5}]}',
        '{"assays": [{"name": "a", "dose": 1, {"name": "b", "dose": 2.5]}',
        '{"assays": [{"name": "a", "dose": 1}], "assays": [{"name": "b", "dose": 2.5}]}',
        '{"assays": [{"name": "a", "dose": 1}]}\n{"assays": [{"name": "b", "dose": 2.5}]}',
        "assays:\n- name: a\n  dose: 1\nassays:\n- name: b\n  dose: 2.5\n",
        f"Sure, this is it {JSON} and that is all.",
        f"Sure! Here is the JSON:\n{json.dumps(DATA, indent=2)}\nI hope it helps.",
        f"I read the paper.\n\n{YAML}\nThat is all I found.",
        YAML.replace("  ", "\t"),
        "assays:\n  - name: a\n     dose: 1\n   - name: b\n    dose: 2.5\n",
        "**Assays:**\n1. **Name**: a\n   **Dose**: 1\n2. **Name**: b\n   **Dose**: 2.5",
        f"```yaml\n{YAML}",
    ],
)
def test_broken_syntax_is_repaired_and_noted(text):
    parsed = parse_reply(text, SCHEMA)
    assert (parsed.data, parsed.status) == (DATA, "repaired")
    assert parsed.notes


@pytest.mark.parametrize(
    "line",
    [
        *("analyte: NO", "state: on", "well: 010", "dilution: 1:30", "version: 1.10"),
        *("dose: >5 mM", "unit: %", "note: Result: up", "p: *p<0.05", "ion: [Ca2+]i"),
        *("date: 2017-02-30", "dose: >5", "note: !important", "note: Cat #1234", "unit: -"),
        *("note: @home", "note: `x`", 'note: "quick" test', "note: [0, 1)", "note: {a} b"),
        *("note: - 5", "note: = 3", "analyte: Na", "note: |x| < 1", "ion: [3H]-naloxone [8 nM]"),
        *("analyte: 0x1F", "well: 1e3", "note: 5'-AMP", "note: it ends with:", "note: true"),
    ],
)
def test_a_value_keeps_its_spelling_and_the_rest_is_intact(line):
    key, value = line.split(": ", 1)
    data, status = read(f"assays:\n- name: a\n  {line}\n  count: 3\ntitle: t\n")
    assert data == {"assays": [{"name": "a", key: value, "count": 3}], "title": "t"}
    assert status in {"success", "repaired"}


def test_valid_yaml_beside_a_fault_is_read_as_yaml():
    text = (
        "title: >\n  Two\n  lines: here\nchemicals: [a, 'b, c',\n  d]  # three\n"
        "assays:\n- &first\n  unit: %\n  note: |\n    x: 1\n    - y\n  name: 'it''s'\n"
        '- <<: *first\n  note: "long\n    text: on"\n  name: plain\n    and folded # remark\n'
    )
    assert read(text)[0] == conform(yaml.safe_load(text.replace("%", "'%'")), SCHEMA)


def test_json_keeps_spellings_and_inner_quotes():
    text = '{"assays": [{"version": 1.10, "well": 010, "note": "the "best" \\mu", "dose": 1e-3}]}'
    expected = {"version": "1.10", "well": "010", "note": 'the "best" \\mu', "dose": 0.001}
    assert read(text) == ({"assays": [expected]}, "repaired")


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        f'```json\n{JSON[:-2]}, {{"name": "c", "dose": 3',
        f'{JSON[:-2]}, {{"name": "c',
        f'{JSON[:-2]}, {{"na',
        f"{JSON[:-2]},",
        JSON[:-2],
        f'```yaml\n{YAML}  - name: "c',
        f"```yaml\n{YAML}  - name: c\n    do",
        f"```yaml\n{YAML}  - name: c\n    dose:",
        f"```yaml\n{YAML}  - name: c\n",
        f"```yaml\n{YAML}  -",
    ],
)
def test_a_cut_reply_keeps_its_complete_objects(text, told):
    assert read(text, truncated=told) == (DATA, "truncated")


@pytest.mark.parametrize("text", [YAML, json.dumps(DATA, indent=1), f"```yaml\n{YAML}```\nBye"])
def test_no_cut_leaves_half_a_value(text):
    whole = DATA["assays"]
    for end in range(len(text) + 1):
        data, status = read(text[:end], truncated=True)
        kept = data.get("assays", [])
        assert status == "truncated"
        assert all(a.items() <= b.items() for a, b in zip(kept, whole, strict=False)), text[:end]
    assert data == DATA


def test_a_cut_object_stays_for_the_complete_objects_inside_it():
    text = "assays:\n- name: a\n  readings:\n  - value: 1\n    unit: h\n  - value: 2\n    unit: m"
    expected = {"assays": [{"name": "a", "readings": [{"value": 1, "unit": "h"}]}]}
    assert read(text, truncated=True)[0] == expected
    assert read(text.split("  - value: 2")[0] + "  note: cu", truncated=True)[0] == expected


def test_a_loop_keeps_its_repeats():
    text = "chemicals:\n" + "- aspirin\n" * 30 + "- asp"
    assert read(text, truncated=True) == ({"chemicals": ["aspirin"] * 30}, "truncated")


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "The paper reports no assays.",
        "Sorry: I cannot help with that",
        "The result is clear: mucin rose.",
        "Note: nothing was found.\nSummary: the paper is a review of older work.",
        "First paragraph.\n\nIn short: it rose.\n\nA third one [1].\nAnd a fourth {x}.",
        "[1] Smith et al. found nothing.",
        "```\nno data here\n```",
        "```yaml\n```",
        "<think>assays: [{name: draft}]",
        "42",
        "## Chemicals\n\naspirin\n\naspirin\n",
    ],
)
def test_prose_is_unparseable(text):
    assert read(text) == ({}, "unparseable")


@pytest.mark.parametrize("text", ["{}", "assays: []", "title: N/A", "```json\n[]\n```"])
def test_an_empty_answer_is_an_answer(text):
    assert read(text) == ({}, "success")


@pytest.mark.parametrize(
    "data",
    [
        {"study": {"Test Groups": [{"label": "air", "mean": 0.7, "lot": "010"}]}},
        {"drug": "aspirin", "amount": "5 mg"},
        {"study": {"title": "t", "year": 2017, "authors": ["x"]}, "results": [{"a": 1}]},
    ],
)
def test_a_schema_free_reply_keeps_its_own_keys(data):
    assert read(dump_yaml(data)) == read(json.dumps(data)) == (data, "success")


def test_a_bare_list_that_fits_no_slot_is_kept():
    assert read("- x: 1\n- x: 2")[0] == {"items": [{"x": 1}, {"x": 2}]}
    assert read("[1, 2]")[0] == {"items": [1, 2]}


def test_a_list_item_with_a_colon_is_text_in_a_text_slot():
    assert read("chemicals:\n- Mix A: saline\n- b")[0] == {"chemicals": ["Mix A: saline", "b"]}


def test_objects_run_together_by_a_missing_dash_are_told_apart():
    assert read("assays:\n- name: a\n  dose: 1\n  name: b\n  dose: 2.5") == (DATA, "repaired")


def test_blocks_that_disagree_are_noted():
    parsed = parse_reply("title: a\n---\ntitle: b", SCHEMA)
    assert (parsed.data, parsed.status) == ({"title": "a"}, "repaired")
    assert "title" in parsed.notes[0]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize("text", ["[" * 50_000, '{"a":' * 50_000, "- " * 50_000, BOMB, "&a [*a]"])
def test_a_reply_past_a_limit_says_so(text):
    parsed = parse_reply(text, SCHEMA)
    assert parsed.status == "unparseable"
    assert "more than" in parsed.notes[0]


PIECES = st.sampled_from(
    [*"{}[],:\"'\\#&*!|>-?\t\n ", ": ", "- ", "\n  ", "\n- ", "```", "```yaml\n", "---\n", "<<"]
) | st.sampled_from(["assays", "donors", "id", "1", "</think>", "//", "/*", "\ud800", "\\ud800"])


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=30).map("".join) | st.text(), st.booleans())
def test_any_text_gives_a_mapping_that_can_be_stored(text, truncated):
    parsed = parse_reply(text, SCHEMA, truncated=truncated)
    assert isinstance(parsed.data, dict)
    assert yaml.safe_load(dump_yaml(parsed.data)) == json.loads(parsed.model_dump_json())["data"]


@pytest.mark.parametrize(
    "text",
    [r'{"a": "\ud83d", "\udc00": 1}', r'{"a": "\ud83d", "\udc00": 1,}', 'a: "\\ud83d"\nb: 1'],
)
def test_half_a_surrogate_pair_in_an_escape_can_be_stored(text):
    assert json.loads(parse_reply(text, SCHEMA).model_dump_json())["data"]["a"] == "\ufffd"


WORDS = st.text(st.sampled_from("abµ019 :#-[]{}'\"%*>.,\n"), max_size=12)
ASSAYS = st.fixed_dictionaries(
    {"name": WORDS.map("x{}".format)},
    optional={"note": WORDS, "dose": st.floats(-1e9, 1e9), "tags": st.lists(WORDS, max_size=2)},
)


@settings(max_examples=100)
@given(st.lists(ASSAYS, min_size=1, max_size=3), st.sampled_from([json.dumps, dump_yaml]))
def test_well_formed_data_comes_back_whole(assays, write):
    data = {"assays": assays}
    assert read(f"Here:\n```\n{write(data)}\n```\nDone.") == (conform(data, SCHEMA), "success")


@settings(max_examples=100)
@given(st.lists(ASSAYS, min_size=1, max_size=3))
def test_one_fault_changes_nothing_else(assays):
    expected = conform({"assays": assays, "title": "%"}, SCHEMA)
    assert read(dump_yaml({"assays": assays}) + "title: %")[0] == expected
    assert read(json.dumps({"assays": assays, "title": "%"})[:-1] + ",}")[0] == expected
