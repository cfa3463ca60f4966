import traceback
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loopback import KEY, Status, StreamError

from schemalift.models.client import CallFailed
from schemalift.models.keys import redact_error, redact_reply

PIECES = [KEY[at : at + 8] for at in range(len(KEY) - 7)]


def written(bench):
    paths = [path for path in bench.replies.parent.rglob("*") if path.is_file()]
    return "".join(f"{path.name} {path.read_text()}" for path in paths)


@pytest.mark.parametrize(
    "name", ["lab/a", "gpt-5", "claude-haiku-4.5", "gemini-2.5-flash", "ollama/tiny"]
)
def test_an_echoed_key_reaches_no_file_error_or_log(bench, caplog, name):
    echo = f"got {KEY}, {KEY[:20]}, {KEY[:5]}****{KEY[-4:]} at http://x/?key={KEY}"
    bench.script(
        Status(400, f"temperature is unsupported: {echo}"),
        f"a: {KEY}",
        Status(400, f"prompt is too long: {echo}"),
        Status(400, echo),
        Status(500, raw="x" * 380 + KEY),
        StreamError(echo),
        Status(401, echo),
    )
    client = bench.client({name: [1, 1]}, attempts=1, budget_usd=9)
    answer, too_long, *errors = bench.ask_all(client, bench.requests(6, bench.model(name)), 1)
    assert (answer.text, too_long.finish) == ("a: [key]", "too_long")
    assert [(type(e), e.__cause__, e.__context__) for e in errors] == [(CallFailed, None, None)] * 4
    shown = "".join(line for error in errors for line in traceback.format_exception(error))
    everything = written(bench) + shown + caplog.text
    assert "got [key], [key], [key] at" in everything
    assert not [piece for piece in PIECES if piece in everything]


@pytest.mark.parametrize("address", ["http://me:{key}@{host}/v1", "http://{host}/{key}/v1"])
def test_a_secret_in_an_endpoint_is_not_remembered(bench, address):
    api_base = address.format(key=KEY, host=bench.server.url.removeprefix("http://"))
    bench.server.gateway(bench.llm_dir, ["lab/a"], api_base=api_base)
    bench.script(f"a: {api_base}")
    bench.client().ask(bench.request())
    assert "MARKER" not in written(bench)


def test_a_key_pasted_with_a_line_end_works(bench, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    bench.client().ask(bench.request(bench.model("gpt-4o")))
    assert bench.server.requests[0].key == KEY


@given(st.text(), st.integers(0, len(KEY) - 8), st.integers(8, len(KEY)), st.text())
def test_no_piece_of_a_key_survives(before, start, length, after):
    text = redact_error(before + KEY[start : start + length] + after, [KEY])
    assert not [piece for piece in PIECES if piece in text]


def test_a_key_is_hidden_in_its_url_encoding():
    key = "ab/cd+ef/gh+ij/kl=="
    assert redact_error(f"/x/{quote(key, safe='')} failed", [key]) == "/x/[key] failed"


@pytest.mark.parametrize("key", ["test", "ollama", "anything", ""])
def test_a_plain_word_used_as_a_key_does_not_change_replies(key):
    assert redact_reply("test: anything on ollama", [key]) == "test: anything on ollama"
