import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from schemalift.errors import InputError
from schemalift.parsing.datafile import dump_yaml, read_data, read_settings

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


def saved(tmp_path, text, name="file.yaml", encoding="utf-8"):
    path = tmp_path / name
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_scalars_keep_their_spelling(tmp_path, encoding):
    text = "a: [NO, 010, 1:30, 1.10, 2017-02-30, µM, true, null]\r\n"
    expected = ["NO", "010", "1:30", "1.10", "2017-02-30", "µM", "true", None]
    assert read_data(saved(tmp_path, text, encoding=encoding)) == {"a": expected}


def test_json_keeps_its_spelling_too(tmp_path):
    path = saved(tmp_path, '{"a": [1.10, true, null]}', "FILE.JSON")
    assert read_data(path) == {"a": ["1.10", "true", None]}
    assert read_settings(path) == {"a": [1.1, True, None]}


def test_settings_have_ordinary_types(tmp_path):
    path = saved(tmp_path, "a: [1, 1e-3, True, no, 010, '5']")
    assert read_settings(path) == {"a": [1, 0.001, True, "no", "010", "5"]}


def test_aliases_and_merge_keys_are_expanded_into_copies(tmp_path):
    data = read_data(saved(tmp_path, "a: &a {x: p, y: q}\nb: {<<: *a, y: r}\nc: *a"))
    assert data["b"] == {"x": "p", "y": "r"}
    assert data["c"] == data["a"]
    assert data["c"] is not data["a"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "a: 1\na: 2", "'a' is given twice"),
        ("a.json", '{"a": 1, "a": 2}', "'a' is given twice"),
        ("a.json", '{\n"a": 1 "b"}', "line 2 is not valid JSON"),
        ("a.yaml", "a: 1\nunit: %", "line 2 is not valid YAML"),
        ("a.yaml", "a:\n\tb: 1", "line 2 .*tab"),
        ("a.yaml", "a: x\n\tb: 1", "line 2 .*tab"),
        ("a.yaml", "dose: >5\nb: 1", "line 1 .*starts with '>'"),
        ("a.yaml", "a: 1\n---\nb: 2", "more than one YAML document"),
        ("a.yaml", BOMB, "aliases expand to more than 200,000"),
        ("a.yaml", "a: &a [*a]", "more than 64 levels"),
        ("a.yaml", "a: " + "[" * 100_000, "more than 64 levels"),
        ("a.json", "[" * 100_000, "more than 64 levels"),
        ("a.json", "[" * 100, "more than 64 levels"),
        ("a.json", '["' + "[" * 100 + '" 1]', "line 1 is not valid JSON"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read_data(saved(tmp_path, text, name))


TEXTS = st.text() | st.sampled_from(["NO", "1e3", "09", "1:30", "null", "<<", "=", "0o7", ""])
SCALARS = TEXTS | st.integers(-(10**9), 10**9) | st.floats(-1e30, 1e30) | st.booleans() | st.none()
KEYS = TEXTS.filter("<<".__ne__)


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)))
def test_dumped_yaml_reads_back_the_same(tmp_path, data):
    text = dump_yaml(data)
    assert yaml.safe_load(text) == read_settings(saved(tmp_path, text)) == data
