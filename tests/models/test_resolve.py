import json
from pathlib import Path

import pytest
from loopback import Server

from schemalift.errors import InputError
from schemalift.models import plugins
from schemalift.models.client import CallFailed
from schemalift.models.records import Model, Prompt, Request


@pytest.mark.parametrize(
    ("name", "model_id", "provider"),
    [
        ("4o-mini", "gpt-4o-mini", "openai"),
        ("openai/gpt-4o", "gpt-4o", "openai"),
        ("GPT-4o", "gpt-4o", "openai"),
        ("claude-haiku-4-5", "anthropic/claude-haiku-4-5-20251001", "anthropic"),
        ("claude-haiku-4-5-20251001", "anthropic/claude-haiku-4-5-20251001", "anthropic"),
        ("claude-opus-4-8", "anthropic/claude-opus-4-8", "anthropic"),
        ("gemini-2.5-flash", "gemini/gemini-2.5-flash", "gemini"),
        ("tiny:latest", "ollama/tiny:latest", "ollama"),
        ("lab/a", "lab/a", "lab"),
        ("smollm2-135m", "smollm2-135m", "embedded"),
    ],
)
def test_names_and_providers_own_spellings(bench, name, model_id, provider):
    model = bench.model(name)
    assert (model.name, model.model_id, model.provider) == (name, model_id, provider)


def test_names_mean_what_they_mean_to_llm(bench, monkeypatch):
    import llm

    Path(bench.llm_dir, "aliases.json").write_text(json.dumps({"mine": "gemini/gemini-3.5-flash"}))
    offered = plugins.Plugins()
    theirs = {name: model.model_id for name, model in llm.get_model_aliases().items()}
    assert {name: offered.exact(name).model_id for name in theirs} == theirs
    assert {"mine", "smollm2-360m", "lab/a", "ollama/tiny"} < theirs.keys()


@pytest.mark.parametrize(
    ("name", "spec", "words"),
    [
        ("gpt-4o-mnii", {}, "Did you mean 'gpt-4o-mini'"),
        ("claude-haiku-4-5-20200101", {}, "no such model"),
        ("cborg/claude", {}, "extra-openai-models.yaml"),
        ("lab/a", {"options": {"temprature": 0}}, "Did you mean 'temperature'"),
        ("lab/a", {"options": {"temperature": 9}}, "option temperature"),
        ("lab/a", {"options": {"max_tokens": "many"}}, "whole number"),
        ("lab/a", {"options": {"max_tokens": 900}, "context_tokens": 800}, "no room"),
    ],
)
def test_a_bad_name_or_option_is_an_input_error(bench, name, spec, words):
    bench.model()
    with pytest.raises(InputError, match=words):
        bench.model(name, **spec)


@pytest.mark.parametrize("name", ["extra-openai-models.yaml", "aliases.json", "keys.json"])
def test_a_broken_file_of_llms_is_named(bench, name):
    Path(bench.llm_dir, name).write_text("- {model_id: [")
    with pytest.raises(InputError, match=name):
        bench.model()


def test_options_have_defaults_that_can_be_changed_or_left_out(bench):
    assert bench.model("smollm2-360m").options == {"max_tokens": 256, "temperature": 0}
    gemini = bench.model("gemini-2.5-flash", options={"max_tokens": 9, "temperature": None})
    assert (gemini.options, gemini.max_output_tokens) == ({"max_output_tokens": 9}, 9)
    assert "temperature" not in bench.model("claude-haiku-4.5", options={"top_p": 0.5}).options


def test_the_key_of_a_request_never_changes():
    model = Model(name="n", model_id="m", provider="p", max_output_tokens=1, options={"seed": 1})
    key = Request(model=model, prompt=Prompt(system="s", shared="a", body="b")).key
    assert key == "9f1cd9882a8db072697bb4f40ab5d50d85fc60f30d0eade62ab052d93826722a"


def test_what_makes_a_new_request(bench):
    def key(gateway=(), **spec):
        bench.server.gateway(bench.llm_dir, ["lab/a"], **dict(gateway))
        return bench.request(bench.model(**spec)).key

    assert key() == key({"key": "another"}) == key(options={"temperature": 0.0})
    assert key() == key({"api_base": f"{bench.server.url}/v1/"})
    changed = [
        key(options={"seed": 1}),
        key({"api_base": f"{bench.server.url}/v2"}),
        key({"model_name": "other"}),
    ]
    assert len({key(), *changed}) == 4


def test_a_name_is_resolved_once_until_its_meaning_can_have_changed(bench, monkeypatch):
    asked, ask = [], plugins._ask
    monkeypatch.setattr(plugins, "_ask", lambda module: asked.append(module) or ask(module))
    first = bench.model("gpt-4o")
    assert (bench.model("gpt-4o"), len(asked)) == (first, 1)
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert bench.model("gpt-4o", offline=True) == first
    assert bench.model("gpt-4o").endpoint == ""


def test_a_name_that_no_longer_resolves_keeps_its_replies(bench):
    reply = bench.client().ask(bench.request())
    Path(bench.llm_dir, "extra-openai-models.yaml").unlink()
    assert bench.client().ask(bench.request()) == reply
    with pytest.raises(CallFailed, match="no such model"):
        bench.client().ask(bench.request(body="New."))


def test_a_reply_is_never_stored_under_another_endpoints_key(bench):
    request = bench.request()
    bench.server.gateway(bench.llm_dir, ["lab/a"], api_base=f"{bench.server.url}/v2")
    with pytest.raises(CallFailed, match="no longer served"):
        bench.client().ask(request)


def test_a_damaged_memory_is_made_again(bench):
    model = bench.model()
    (bench.replies / "models.resolved").write_text("{")
    assert bench.model() == model


def test_two_servers_under_one_prefix_are_two_providers(bench):
    with Server() as other:
        other.gateway(bench.llm_dir, ["lab/b"])
        assert bench.model("lab/a").provider != bench.model("lab/b").provider


def test_a_model_of_another_plugin_runs_but_not_under_a_budget(bench, monkeypatch):
    import llm

    class Echo(llm.Model):
        model_id = "echo"

        def execute(self, prompt, stream, response, conversation):
            yield prompt.prompt.upper()

    class Plugin:
        @llm.hookimpl
        def register_models(self, register):
            register(Echo())

    monkeypatch.setattr(plugins, "_installed", lambda: {"llm_echo": "1"})
    llm.pm.register(Plugin(), "echo")
    try:
        request = bench.request(bench.model("echo"))
        with pytest.raises(CallFailed, match="cannot limit the output"):
            bench.client({"echo": [1, 1]}, budget_usd=1).ask(request)
        assert bench.client().ask(request).text == "PAPER."
    finally:
        llm.pm.unregister(name="echo")
