"""The report in real Chromium, with the network off."""

import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright
from report.samples import make_detail, make_documents, make_prompt, make_run, paper_text, write

from schemalift.papers.document import Repair
from schemalift.report import page as report_page
from schemalift.report import sections

MARKUP = "</script><script>window.ran=1</script><img src=x onerror='window.ran=1'>\"'&amp;<!--"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a report, and fails the test if the page logs an error or asks for anything."""
    page = browser.new_page(offline=True)
    faults, visited = [], set()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    requests = []
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def visit(path, fragment=""):
        visited.add(path.as_uri())
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("#cell-list a")
        return page

    yield visit
    page.close()
    assert faults == []
    assert {url for url in requests if not url.startswith("data:")} == visited


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    papers = [f"p{number}" for number in range(15)]
    run = make_run(papers=papers, statuses=("success", "error", "truncated"))
    split = run.cells[0].model_copy(update={"parts": 3})
    run = run.model_copy(update={"cells": (split, *run.cells[1:])})
    return run, write(tmp_path_factory.mktemp("report"), run)


def test_a_cell_opens_and_closes_from_the_keyboard(visit, report):
    run, path = report
    page, cell = visit(path), run.cells[0].cell
    link = page.locator("#cell-list a").first
    link.focus()
    page.keyboard.press("Enter")
    dialog = page.locator("dialog")
    expect(dialog.locator("h2")).to_have_text("p0: lab/small at baseline")
    expect(dialog).to_contain_text("split into 3 parts")
    worst = dialog.locator("#verdicts tbody tr").first
    for shown in ("wrong value", "the numbers differ", "page 1", paper_text("p0")):
        expect(worst).to_contain_text(shown)
    gold, extraction = dialog.locator(".beside pre").all_text_contents()
    assert gold == "assays: \n  - dose: 2 wrong value\n    unit: µM \n"
    assert "dose: 20 wrong value" in extraction
    expect(dialog).to_contain_text("20 is not there")
    assert dialog.locator(".prompt pre").text_content() == make_prompt(cell).text
    assert dialog.locator(".reply pre").text_content() == "lab/small on p0 at baseline"

    dialog.get_by_role("button", name="Correct 1").press("Enter")
    expect(dialog.locator("#verdicts tbody .tag")).to_have_text(["correct"])
    dialog.get_by_role("button", name="Next").press("Enter")
    expect(dialog.locator(".reply pre")).to_have_text("lab/small on p1 at baseline")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(link).to_be_focused()
    page.keyboard.press("Enter")
    expect(dialog.locator("h2")).to_have_text("p0: lab/small at baseline")


def test_the_list_filters_sorts_and_grows(visit, report):
    run, path = report
    page = visit(path)
    rows = page.locator("#cell-list tbody tr")
    expect(rows).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(60)
    page.select_option("#cell-order", label="Highest score first")
    best = max(result.metrics.get("f1", 0) for result in run.cells)
    expect(rows.first.locator(".number").first).to_have_text(f"{best:.2f}")
    page.fill("#cell-search", "P14")
    expect(rows).to_have_count(4)
    page.fill("#cell-search", "")
    page.select_option("[data-field=status]", "error")
    expect(rows).to_have_count(1)
    rows.locator("td").nth(1).click()
    expect(page.locator("dialog")).to_contain_text("The provider timed out.")


def test_a_phone_needs_no_sideways_scrolling_and_always_sees_the_incomplete_mark(visit, report):
    page = visit(report[1])
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator(".incomplete")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_any_name_or_reply_stays_text(visit, tmp_path):
    run = make_run(
        models=(MARKUP, "constructor", "bell\x07"),
        papers=(MARKUP, "__proto__"),
        levels=("baseline", "<script>"),
        slots=(f"<script>.{MARKUP}",),
        statuses=("refused",),
        notes=(MARKUP,),
        signature=MARKUP,
    )
    reply = f"{MARKUP}\u2028 NaN \ud83d"
    details = {"matcher": MARKUP, "disagreements": [{MARKUP: MARKUP}], "odd": {"x": float("nan")}}
    repair = Repair(kind=MARKUP, before=MARKUP, after=MARKUP, count=1, page=1, example=MARKUP)

    def detail(cell):
        return make_detail(cell, reply=reply, slot=MARKUP, details=details)

    path = write(tmp_path, run, detail, make_documents(run, repairs=(repair,)))
    page = visit(path, "#cell-0")
    expect(page.locator("#cell-title")).to_have_text(f"{MARKUP}: {MARKUP} at baseline")
    assert page.locator(".reply pre").text_content() == f"{MARKUP}\u2028 NaN ?"
    expect(page.locator("#verdicts")).to_contain_text(MARKUP)
    expect(page.locator("dialog")).to_contain_text("x: nan")
    expect(page.locator("header .notes")).to_contain_text(MARKUP)
    expect(page.locator("#figure-slots svg")).to_contain_text("<script>.</script>")
    assert page.evaluate("window.ran") is None
    assert page.locator("img, script:not([type])").count() == 0
    for figure in (tmp_path / "figures").iterdir():
        tags = {node.tag.partition("}")[2] for node in ElementTree.parse(figure).iter()}
        assert tags <= {"svg", "g", "path", "line", "rect", "text"}


def test_a_cell_past_the_size_budget_names_its_files(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(report_page, "DETAIL_BYTES", 0)
    monkeypatch.setattr(sections, "draw", lambda name, make: None)
    page = visit(write(tmp_path, make_run()), "#cell-0")
    expect(page.locator("#left-out")).to_contain_text("12 cells")
    expect(page.locator("dialog code").first).to_have_text("baseline/lab--small/p1.yaml")


def test_values_stored_as_places_in_the_reply_come_back_whole(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "draw", lambda name, make: None)
    values = ["𝛼-tubulin in 😀 cilia", "after a wide letter", "not in the reply at all", 10**30]

    def detail(cell):
        made = make_detail(cell, reply=f"🧪🧪 {values[0]}; {values[1]}", gold=False)
        return made.model_copy(update={"extraction": {"__proto__": values}})

    page = visit(write(tmp_path, make_run(gold=False), detail), "#cell-0")
    expect(page.locator(".beside pre")).to_have_text(f"__proto__: - {' - '.join(map(str, values))}")
