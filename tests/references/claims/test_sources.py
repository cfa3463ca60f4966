import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import pytest

from schemalift.references.claims import europe_pmc
from schemalift.references.claims.corpus import ClaimedPaper
from schemalift.references.claims.europe_pmc import EuropePmc
from schemalift.references.claims.sources import Sources

DOI = "10.5555/Journal.12345"
PAPER = ClaimedPaper(name="ferns", doi=DOI, abstract="Shade matters.", claims=(), files=())
JATS = (
    f'<article><front><article-meta><article-id pub-id-type="doi">{DOI}</article-id></article-meta>'
    "</front><body><sec><title>Results</title><p>Leaves widened.</p></sec></body></article>"
)


def hits(*found):
    return 200, json.dumps({"resultList": {"result": found}})


HIT = hits({"doi": DOI.lower(), "source": "PPR"}, {"doi": DOI.lower(), "pmcid": "PMC77"})


@pytest.fixture
def service(monkeypatch):
    """A stand-in for Europe PMC that gives `service.answers` in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            client.asked.append(urlparse(self.path))
            status, body = client.answers.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr(europe_pmc, "_PAUSES_S", (0, 0))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        client = EuropePmc(f"http://127.0.0.1:{server.server_port}/rest/")
        client.asked, client.answers = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield client
        server.shutdown()


def test_a_full_text_is_fetched_by_doi_once(tmp_path, service):
    service.answers = [(503, ""), HIT, (200, JATS)]
    for _ in range(2):
        source = Sources(tmp_path, None, service).find(PAPER)
        assert (source.kind, Path(source.path).read_text()) == ("europe-pmc", JATS)
    _, search, text = service.asked
    assert parse_qs(search.query) == {"query": [f'DOI:"{DOI}"'], "format": ["json"]}
    assert (search.path, text.path) == ("/rest/search", "/rest/PMC77/fullTextXML")


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([hits()], "has no full text"),
        ([hits({"doi": "10.5555/other", "pmcid": "PMC1"})], "has no full text"),
        ([(200, "<html>")], "could not be read"),
        ([(500, "")] * 3, "HTTP 500"),
        ([HIT, (404, "")], "HTTP 404"),
        ([HIT, (200, "<article><front/></article>")], "no body"),
        ([HIT, (200, JATS[:-30])], "unreadable"),
    ],
)
def test_without_a_full_text_the_abstract_is_used_and_marked(tmp_path, service, answers, reason):
    service.answers = list(answers)
    source = Sources(tmp_path, None, service).find(PAPER)
    assert source.kind == "abstract"
    assert reason in source.note
    assert "Shade matters." in Path(source.path).read_text()
    assert not list(tmp_path.rglob("*.xml"))


def test_a_service_that_is_down_is_named(tmp_path):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        down = EuropePmc(f"http://127.0.0.1:{held.getsockname()[1]}")
        assert "could not be reached" in Sources(tmp_path, None, down).find(PAPER).note


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ferns.TXT", "Text."),
        ("10.5555_journal.12345.md", "Text."),
        ("10.5555%2FJournal.12345.txt", "Text."),
        ("sub/journal-12345-v2.txt", "Text."),
        ("download.xml", JATS),
        ("download.txt", f"Ferns. https://doi.org/{DOI}."),
    ],
)
def test_the_users_own_file_is_found_by_name_or_doi(tmp_path, service, name, text):
    path = tmp_path / "papers" / name
    path.parent.mkdir(parents=True)
    path.write_text(text)
    (tmp_path / "papers/10.5555_journal.123456.txt").write_text("Another paper.")
    source = Sources(tmp_path / "texts", tmp_path / "papers", service).find(PAPER)
    assert (source.kind, Path(source.path)) == ("papers-dir", path.resolve())
    assert not service.asked
