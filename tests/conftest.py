import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

CHECKOUT = Path(__file__).resolve().parent.parent


def pytest_collection_modifyitems(items):
    """The long files start first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "workflow")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real papers, schemas and labels, which is not part of the repository."""
    folder = Path(os.environ.get("SCHEMALIFT_TEST_DATA", CHECKOUT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no real data in {folder}; set SCHEMALIFT_TEST_DATA")
    return folder


@pytest.fixture(scope="session", autouse=True)
def shared_environment():
    """Listing models asks OLLAMA_HOST. Give it a port of ours on which nothing listens."""
    with socket.socket() as held, pytest.MonkeyPatch.context() as patch:
        held.bind(("127.0.0.1", 0))
        patch.setenv("OLLAMA_HOST", f"http://127.0.0.1:{held.getsockname()[1]}")
        # Tests run side by side, and an embedded model crawls when its threads share a core.
        patch.setenv("SCHEMALIFT_THREADS", "1")
        yield


@pytest.fixture(autouse=True)
def no_real_providers(tmp_path_factory, monkeypatch):
    """Keep the developer's own keys, gateways and settings away from every test."""
    monkeypatch.setenv("LLM_USER_PATH", str(tmp_path_factory.mktemp("llm")))
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL")) or name in {
            "LLM_GEMINI_KEY",
            "SOMA_SCHEMA_PATH",
        }:
            monkeypatch.delenv(name)
