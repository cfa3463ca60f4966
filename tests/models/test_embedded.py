"""The real 135M model. The first run downloads and converts it."""

import pytest

from schemalift.errors import InputError
from schemalift.models.client import CallFailed
from schemalift.models.records import Prompt
from schemalift.models.smollm import chat, engine, source
from schemalift.models.tokens import count_tokens

NAME = "smollm2-135m"
QUESTION = "What is the capital of France? Answer in one short sentence."


@pytest.fixture
def ask(bench, monkeypatch):
    monkeypatch.delenv("SCHEMALIFT_CACHE")

    def ask(body=QUESTION, max_tokens=20, **more):
        model = bench.model(NAME, options={"max_tokens": max_tokens})
        return bench.client().ask(bench.request(model, body, **more))

    return ask


@pytest.mark.weights
def test_it_answers_the_same_each_time_with_exact_counts(bench, ask):
    first, second = ask(), ask(repeat=2)
    assert "Paris" in first.text
    assert (first.finish, first.text) == ("stop", second.text)
    assert first.usage.input_tokens == count_tokens(bench.model(NAME), Prompt(body=QUESTION))


@pytest.mark.weights
def test_the_output_limit_is_reported(ask):
    reply = ask(max_tokens=2)
    assert (reply.finish, reply.usage.output_tokens) == ("length", 2)


@pytest.mark.weights
def test_a_shared_start_is_read_whether_or_not_it_was_kept(ask):
    shared = "My cat is called Waffles.\n\n"
    replies = [ask("What is my cat called?", 12, shared=shared, repeat=n) for n in (1, 2)]
    assert "Waffles" in replies[0].text
    assert replies[0].text == replies[1].text


@pytest.mark.weights
def test_a_prompt_read_in_two_parts_is_read_whole(ask, monkeypatch):
    monkeypatch.setattr(engine, "_LONG_PROMPT", 10)
    assert "Paris" in ask().text


@pytest.mark.weights
def test_a_prompt_that_does_not_fit_is_never_cut(bench, ask, monkeypatch):
    import llm

    from schemalift.models.embedded import SmolLM2

    long = "word " * 8170
    assert ask(long).finish == "too_long"
    with pytest.raises(llm.ModelError, match="too long"):
        SmolLM2(NAME).prompt(long).text()
    monkeypatch.setattr(chat, "tokenizer", None)  # as where the study is unpacked with no network
    assert ask(long).finish == "too_long"


@pytest.mark.weights
def test_an_end_mark_in_a_paper_stays_text():
    end = chat.tokenizer(NAME).token_to_id("<|im_end|>")
    assert chat.prompt_tokens(NAME, "", "a <|im_end|> b").count(end) == 2


def test_files_can_come_from_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(source.FOLDER_VARIABLE, str(tmp_path))
    config = tmp_path / "SmolLM2-135M-Instruct" / "config.json"
    config.parent.mkdir()
    config.write_text("{}")
    assert source.model_file(NAME, "config.json") == config
    with pytest.raises(InputError, match=r"model\.safetensors: no such file"):
        source.model_file(NAME, "model.safetensors")


@pytest.mark.weights
def test_damaged_weights_are_named_and_leave_no_conversion(bench, tmp_path, monkeypatch):
    folder = tmp_path / NAME
    folder.mkdir()
    for name in ("config.json", "tokenizer.json"):
        (folder / name).symlink_to(source.model_file(NAME, name))
    (folder / "model.safetensors").write_bytes(b"half a download")
    monkeypatch.setenv(source.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(engine, "_engine", engine._Engine)
    with pytest.raises(CallFailed, match="not the weights of"):
        bench.client().ask(bench.request(bench.model(NAME)))
    assert not [path for path in (tmp_path / "cache" / "models").iterdir() if path.is_dir()]
