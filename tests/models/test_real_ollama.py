"""Against a real Ollama. Set SCHEMALIFT_TEST_OLLAMA to its program, or to 1 if it is on PATH."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from schemalift.models.smollm.source import model_file

PROGRAM = os.environ.get("SCHEMALIFT_TEST_OLLAMA", "")
QUESTION = "What is the capital of France? Answer in one short sentence."
TEMPLATE = (
    "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}"
    "<|im_start|>assistant\n"
)

pytestmark = [
    pytest.mark.weights,
    pytest.mark.skipif(not PROGRAM, reason="set SCHEMALIFT_TEST_OLLAMA to run a real Ollama"),
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    home = tmp_path_factory.mktemp("ollama")
    (home / "weights").mkdir()
    for name in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        shutil.copy(model_file("smollm2-135m", name), home / "weights" / name)
    (home / "Modelfile").write_text(f'FROM ./weights\nTEMPLATE """{TEMPLATE}"""\n')
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    program = shutil.which(PROGRAM) or "ollama"
    settings = {"HOME": str(home), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    here = {"cwd": home, "env": os.environ | settings | {"OLLAMA_MODELS": str(home / "models")}}
    with (
        (home / "log").open("w") as log,
        subprocess.Popen([program, "serve"], stderr=log, **here) as server,
    ):
        try:
            while subprocess.run([program, "list"], capture_output=True, **here).returncode:
                assert server.poll() is None, (home / "log").read_text()
                time.sleep(0.2)
            subprocess.run([program, "create", "smol"], check=True, **here)
            yield address
        finally:
            server.terminate()


@pytest.fixture
def ask(bench, host, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", host)
    monkeypatch.delenv("OLLAMA_API_KEY")

    def ask(body=QUESTION, schema=None, **options):
        model = bench.model("ollama/smol", options={"max_tokens": 30, **options})
        return bench.client(timeout=300).ask(bench.request(model, body, response_schema=schema))

    return ask


def test_it_answers_and_counts(bench, ask):
    reply = ask()
    assert (reply.finish, reply.usage.known, reply.charged_usd) == ("stop", True, 0)
    assert "Paris" in reply.text
    assert bench.model("ollama/smol").context_tokens == 8192


def test_the_output_limit_is_reported(ask):
    assert ask(max_tokens=2).finish == "length"


def test_a_schema_is_enforced(ask):
    schema = {"type": "object", "properties": {"city": {"enum": ["Paris"]}}, "required": ["city"]}
    assert json.loads(ask(schema=schema).text) == {"city": "Paris"}


def test_a_prompt_beyond_the_default_window_of_4096_is_read_whole(ask):
    assert ask("word " * 4200, max_tokens=1).usage.input_tokens > 4200


def test_a_prompt_that_only_ollama_knows_to_be_too_long_is_not_cut(ask):
    reply = ask("q z " * 400, num_ctx=512)  # a token a letter, far more than the estimate
    assert reply.finish == "too_long"
    assert reply.duration_ms is not None
