import base64
import json
import random
import re
import subprocess
import sys
import weakref
import zlib
from functools import partial
from html import unescape
from xml.etree import ElementTree

import pytest
from report.samples import LEVELS, make_detail, make_documents, make_run, write

from schemalift.papers.document import Document, Page, Repair
from schemalift.report import page, sections
from schemalift.tables.analysis import analyse
from schemalift.tables.records import PaperInfo


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing is most of the time that a report takes."""
    monkeypatch.setattr(sections, "draw", lambda name, make: None)


def text_of(path):
    body = path.read_text(encoding="utf-8").partition("<body>")[2].partition("<dialog")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def blocks_of(path):
    found = re.findall(r'<script type="text/plain" id="([^"]+)">([^<]*)<', path.read_text("utf-8"))
    return {name: json.loads(zlib.decompress(base64.b64decode(block))) for name, block in found}


def figures_of(folder):
    return {path.stem for path in (folder / "figures").iterdir()}


def test_figures_are_in_the_page_and_the_folder_and_stale_ones_go(tmp_path):
    run = make_run(statuses=("truncated",))
    path = write(tmp_path, run)
    assert text_of(path).startswith(analyse(run).headline)
    assert figures_of(tmp_path) == {
        "score_by_level",
        "gain_per_1k_tokens",
        "cost_against_quality",
        "classes",
        "slots",
        "recall_by_source",
        "checks",
        "statuses",
    }
    for figure in (tmp_path / "figures").iterdir():
        assert ElementTree.parse(figure).getroot().tag.endswith("svg")
        assert figure.read_text("utf-8") in path.read_text("utf-8")
    first = path.read_bytes()
    assert write(tmp_path, run).read_bytes() == first

    write(tmp_path, make_run(gold=False, price=0), partial(make_detail, gold=False))
    assert figures_of(tmp_path) == {"score_by_level", "checks", "cost_against_quality"}
    assert re.findall(r'<section id="(\w+)"', path.read_text("utf-8"))[0] == "checks"
    assert "Grounded by level" in text_of(path)
    assert "Every model here is free, so time stands in for cost" in text_of(path)


def test_a_run_in_which_every_cell_failed_still_gets_a_report(tmp_path):
    path = write(tmp_path, make_run(statuses=["error"] * 12))
    assert text_of(path).startswith("Incomplete. 12 of 12 cells")
    assert figures_of(tmp_path) == {"statuses"}


@pytest.mark.usefixtures("no_figures")
class TestWords:
    def test_a_plain_run_carries_no_warning(self, tmp_path):
        text = text_of(write(tmp_path, make_run()))
        for warning in ("Incomplete", "model-labelled", "not accuracy", "identical", "floor"):
            assert warning not in text
        assert "Cost per step" not in text

    def test_notes(self, tmp_path):
        run = make_run(
            same_prompt=(LEVELS[:2],),
            wrong_paper_floor={"f1": 0.13, "fact_recall": 0.4},
            reference_model="lab/large",
            notes=("Gold: by the curators.",),
            signature="scorer:1|exact",
        )
        papers = {**run.papers, "p2": PaperInfo(path="p2", has_gold=True, model_labelled=True)}
        text = text_of(write(tmp_path, run.model_copy(update={"papers": papers})))
        assert "Agreement, not accuracy" in text
        assert "model-labelled for p2" in text
        assert "baseline and class_names have identical prompts" in text
        assert "Wrong-paper floor another paper's gold 0.13 0.40" in text
        assert "Gold: by the curators." in text
        assert "Signature: scorer:1|exact" in text

    def test_no_score_against_gold_is_shown_as_a_check(self, tmp_path):
        page = write(tmp_path, make_run()).read_text("utf-8")
        checks = page.partition('<section id="checks">')[2].partition("</section>")[0]
        columns = re.findall(r'class="number">([^<]+)</th>', checks.partition("</table>")[0])
        assert columns == ["Grounded", "Known keys"]

    def test_the_best_is_marked_only_when_something_is_worse(self, tmp_path):
        marked = 'class="best"'
        assert marked not in write(tmp_path, make_run(papers=("p",))).read_text("utf-8")
        assert marked in write(tmp_path, make_run(papers="abcdefghijklmnop")).read_text("utf-8")

    def test_a_chain_shows_each_steps_cost(self, tmp_path):
        run = make_run(models=("m",), levels=LEVELS[:1], steps=("read", "review"), price=1.0)
        assert "review m 3 3,000 300 3.0 $3.00 50%" in text_of(write(tmp_path, run))

    def test_the_matcher_is_named_with_its_disagreements(self, tmp_path):
        details = {"matcher": "offline-1", "disagreements": [{"claim": "A binds B", "p": 0.5}]}
        text = text_of(write(tmp_path, make_run(), partial(make_detail, details=details)))
        assert "Matcher: offline-1." in text
        assert "p1 lab/small at baseline A binds B 0.50" in text

    def test_every_slot_is_listed_though_the_figure_holds_few(self, tmp_path):
        run = make_run(slots=[f"Assay.slot{number}" for number in range(200)], papers=("p",))
        assert len(set(re.findall(r"Assay\.slot\d+", text_of(write(tmp_path, run))))) == 200

    def test_repairs_doubts_and_scans(self, tmp_path):
        run = make_run(papers=("p",))
        doubt = Repair(kind="symbol", before="\x02", after="", count=2, page=4, doubtful=True)
        (sure,) = make_documents(run)["p"].repairs
        documents = make_documents(run, repairs=(sure, doubt), scanned_pages=(5, 6))
        path = write(tmp_path, run, documents=documents)
        assert "3 repairs 2 doubtful glyphs scanned, not read: page 5, 6" in text_of(path)
        assert "‹U+0002› doubtful, left as it was 2 4 symbol m µ 3 1" in text_of(path)
        assert f"data:image/png;base64,{sure.crop}" in path.read_text("utf-8")


@pytest.mark.usefixtures("no_figures")
class TestSize:
    def test_a_paper_is_stored_once_whatever_surrounds_it(self, tmp_path):
        def detail(cell):
            made = make_detail(cell)
            (exchange,) = made.exchanges
            prompt = exchange.prompt.model_copy(update={"body": f"{cell} WHOLE PAPER {cell}"})
            exchanges = (exchange.model_copy(update={"prompt": prompt}),)
            return made.model_copy(update={"exchanges": exchanges})

        documents = {"p": Document(pages=(Page(number=1, text="WHOLE PAPER"),))}
        stored = json.dumps(blocks_of(write(tmp_path, make_run(papers=("p",)), detail, documents)))
        for once in ("WHOLE PAPER", "Context of baseline", "You extract.", "Cells of p were"):
            assert stored.count(once) == 1

    def test_details_are_read_once_and_let_go(self, tmp_path):
        seen = {}

        def detail(cell):
            assert cell not in seen
            assert sum(earlier() is not None for earlier in seen.values()) <= 1
            made = make_detail(cell)
            seen[cell] = weakref.ref(made)
            return made

        write(tmp_path, make_run(), detail)
        assert len(seen) == 12

    def test_a_huge_cell_is_left_out_and_the_others_stay(self, tmp_path, monkeypatch):
        monkeypatch.setattr(page, "DETAIL_BYTES", 50_000)
        run, noise = make_run(), random.Random(0).randbytes(60_000).hex()
        huge = run.cells[0].cell
        path = write(tmp_path, run, lambda c: make_detail(c, reply=noise if c == huge else "ok"))
        blocks = blocks_of(path)
        cells = {name: block for name, block in blocks.items() if re.fullmatch(r"c\d+", name)}
        assert set(cells) == {f"c{number}" for number in range(1, 12)}
        assert "left out for 1 cell;" in text_of(path)
        for cell in cells.values():
            assert {cell["gold"], cell["paperQuotes"], *cell["exchanges"][0]["prompt"]} <= set(
                blocks
            )

    def test_crops_past_the_budget_point_to_their_file(self, tmp_path, monkeypatch):
        monkeypatch.setattr(page, "DETAIL_BYTES", 40_000)
        run = make_run()
        crop = Repair(kind="symbol", before="m", after="µ", count=1, page=1, crop="A" * 50_000)
        path = write(tmp_path, run, documents=make_documents(run, repairs=(crop,)))
        assert "documents/p1.json" in text_of(path)
        assert crop.crop not in path.read_text("utf-8")


def test_importing_the_report_leaves_heavy_libraries_alone():
    code = "import sys, schemalift.report.page; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"altair", "vl_convert", "pandas", "scipy", "jinja2"} & set(run.stdout.split())
