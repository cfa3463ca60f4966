import random

import pymupdf
import pytest
from papers.typeset import FILLER, column, run, text, write

from schemalift.papers.document import TextOptions
from schemalift.papers.parts import outline, part_text
from schemalift.papers.pdf.accents import join_accents
from schemalift.papers.pdf.repairs import RepairLog
from schemalift.papers.read import read_paper


@pytest.fixture
def read(tmp_path):
    def read(*pages, mode="faithful", **options):
        path = write(tmp_path / "paper.pdf", *pages)
        return read_paper(path, mode=mode, options=TextOptions(**options))

    return read


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (("2.5 × 10", "^6", " cells"), "2.5 × 10⁶ cells"),
        (("per cm", "^−2", " of Ca", "^2+"), "per cm⁻² of Ca²⁺"),
        (("in 5% CO", "_2", " at V", "_max", " only"), "in 5% CO₂ at V_max only"),
        (("seen in 2015", "^12", " and at 37", "^3,4"), "seen in 2015[12] and at 37[3,4]"),
        (("with ", "^13", "C at 37", "^o", "C"), "with ¹³C at 37°C"),
        (("proﬁling of ﬂow in 10⁶ cells",), "profiling of flow in 10⁶ cells"),
    ],
)
def test_scripts_and_ligatures(read, pieces, expected):
    assert read(run(60, 200, *pieces)).text == expected


@pytest.mark.parametrize(
    ("before", "accent", "after", "expected"),
    [
        ("within 3 ", "˚", "A of it", "within 3 Å of it"),
        ("in na", "¨", "ıve mice", "in naïve mice"),
        ("by Mu", "˜", "noz and", "by Muñoz and"),
    ],
)
def test_an_accent_joins_the_letter_under_it(read, before, accent, after, expected):
    width = pymupdf.Font("tiro").text_length
    x = 60 + width(before, 10)
    centred = x + (width(after[0], 10) - width(accent, 10)) / 2
    paper = read(text(60, 200, before) + text(centred, 200, accent) + text(x, 200, after))
    assert paper.text == expected
    assert [repair.kind for repair in paper.repairs] == ["accent"]


def test_an_accent_beside_a_letter_stays_and_a_ring_after_a_number_is_a_degree(read):
    assert read(text(60, 200, "the 5´end at 37˚C")).text == "the 5´end at 37°C"


@pytest.mark.parametrize(("drawn", "expected"), [("x\u0338 =", "x ≠"), ("x =\u0338 <", "x ≠ <")])
def test_a_stroke_negates_its_relation(drawn, expected):
    line = [(c, n, n + 1, 0, 10, "font", (0, 0, 0, 0)) for n, c in enumerate(drawn)]
    assert "".join(c[0] for c in join_accents(line, 1, RepairLog())) == expected


def test_words_in_condensed_type_are_parted(read):
    placed, x = [], 60
    for word in ("samples", "from", "day", "152"):
        placed += text(x, 200, word)
        x += pymupdf.Font("tiro").text_length(word, 10) + 1.2
    assert read(placed).text == "samples from day 152"


@pytest.mark.parametrize(
    ("head", "tail", "expected"),
    [
        ("con-", "centration", "concentration"),
        ("IL-", "6", "IL-6"),
        ("5-", "fold", "5-fold"),
        ("cross-", "talk", "cross-talk"),
        ("drug-", "treated", "drug-treated"),
        ("wholly-", "owned", "wholly-owned"),
        ("in-", "creased", "increased"),
        ("pre-", "and post-dose", "pre- and post-dose"),
    ],
)
def test_line_end_hyphens(read, head, tail, expected):
    lines = [f"Each drug shows cross-talk, as is seen with {head}", f"{tail} in all of the wells."]
    assert f"with {expected} in all" in read(column(60, 200, lines)).text


def test_a_word_broken_by_the_end_of_a_page(read):
    pages = read(text(60, 700, f"{FILLER} at a con-"), text(60, 200, "centration of 5 mM.")).pages
    assert (pages[0].text[-18:], pages[1].text) == ("at a concentration", "of 5 mM.")


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize("drawn", ["down", "across", "backwards", "shuffled"])
def test_columns_are_read_in_order_however_they_are_drawn(read, columns, drawn):
    lines = [f"line {n} was then washed and counted" for n in range(10, 10 + 6 * columns)]
    sides = [column(40 + 180 * n, 200, lines[6 * n : 6 * n + 6]) for n in range(columns)]
    body = [line for side in sides for line in side]
    body = {
        "down": body,
        "across": sorted(body, key=lambda line: line[1]),
        "backwards": [line for side in reversed(sides) for line in side],
        "shuffled": random.Random(1).sample(body, len(body)),
    }[drawn]
    title, note = f"{FILLER} in a title", f"A note. {FILLER} and {FILLER}"
    document = read(text(40, 320, note, 11) + body + text(40, 150, title, 16))
    assert document.text.split() == " ".join([title, *lines, note]).split()


TABLE = [("Drug", "Dose", "Effect"), ("aspirin", "5 mM", "a | b"), ("saline", "", "0.1")]


def table_page():
    cells = [
        (60 + 120 * c, 220 + 14 * r, x) for r, row in enumerate(TABLE) for c, x in enumerate(row)
    ]
    return text(60, 200, "Table 1. Doses.") + [p for cell in cells if cell[2] for p in text(*cell)]


def test_a_table_is_read_across(read):
    assert read(table_page()).text == "Table 1. Doses.\n\n" + "\n".join(map("\t".join, TABLE))


def test_a_table_as_markdown(read):
    assert read(table_page(), tables=True).text.splitlines()[2:] == [
        "| Drug | Dose | Effect |",
        "| --- | --- | --- |",
        r"| aspirin | 5 mM | a \| b |",
        "| saline |  | 0.1 |",
    ]


def test_a_page_turned_on_its_side(tmp_path):
    with (
        pymupdf.open(write(tmp_path / "upright.pdf", table_page())) as upright,
        pymupdf.open() as pdf,
    ):
        page = pdf.new_page()
        page.show_pdf_page(page.rect, upright, rotate=90)
        pdf.save(tmp_path / "turned.pdf")
    assert read_paper(tmp_path / "turned.pdf").text == read_paper(tmp_path / "upright.pdf").text


def test_running_headers_go_only_when_asked(read):
    pages = [
        text(60, 40, "J Airway Res 12") + text(60, 200, f"Body {n}.") + text(300, 810, str(230 + n))
        for n in (1, 2, 3)
    ]
    assert read(*pages).pages[1].text == "J Airway Res 12\n\nBody 2.\n\n232"
    assert read(*pages, drop_headers=True).text == "Body 1.\n\nBody 2.\n\nBody 3."


def test_a_manuscripts_line_numbers_stay_out_of_its_sentences(read):
    numbers = column(30, 120, [str(n) for n in range(41, 61)], spacing=2)
    body = column(70, 120, [FILLER.lower()] * 20, spacing=2)
    page = [line for pair in zip(numbers, body, strict=True) for line in pair]
    assert " ".join([FILLER.lower()] * 20) in read(page).text


def article():
    def section(y, title, word, size=13):
        body = [f"{FILLER} and", f"{FILLER.lower()} for", f"the {word}."]
        return text(60, y, title, size, "hebo") + column(60, y + 18, body)

    first = text(60, 120, "A study of cells", 20) + section(150, "Abstract", "summary")
    first += section(220, "Results", "gist", 9) + section(300, "1. Introduction", "background")
    first += section(380, "2. Methods", "protocol") + section(450, "2.1 Cell culture", "medium", 11)
    first += column(
        60, 540, ["Figure 1. Growth (A) and death (B–D) of the cells that", "were counted."], 8
    )
    second = section(120, "3. Results and discussion", "finding")
    second += column(60, 200, [f"{FILLER} as in", "Figure 2. The rest of it was the same."])
    return first, second + section(300, "References", "citation")


@pytest.mark.parametrize("mode", ["faithful", "plain"])
def test_sections_and_captions(read, mode):
    document = read(*article(), mode=mode)
    assert outline(document).splitlines() == [
        "# Abstract",
        "## Results",
        "# 1. Introduction",
        "# 2. Methods",
        "## 2.1 Cell culture",
        "# 3. Results and discussion",
        "# References",
    ]
    words = ("summary", "gist", "background", "protocol", "medium", "Growth", "finding", "citation")
    for part, expected in [("methods", ["protocol", "medium"]), ("results", ["finding"])]:
        assert [word for word in words if word in part_text(document, [part])] == expected
    (caption,) = document.captions
    assert (caption.label, caption.page, caption.panels) == ("1", 1, tuple("abcd"))
    assert document.text[caption.start : caption.end] == caption.text
    assert caption.text.endswith("were counted.")


def test_plain_mode_is_untouched_by_every_option(read, tmp_path):
    document = read(*article(), mode="plain", drop_references=True, drop_headers=True)
    with pymupdf.open(tmp_path / "paper.pdf") as pdf:
        assert document.text == "\n\n".join(page.get_text() for page in pdf)
    assert document.repairs == ()


def test_dropping_references(read):
    assert read(*article(), drop_references=True).text.endswith("was the same.")


def drawn(tmp_path, content):
    """A page from raw PDF operators, in Times."""
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        page.insert_text((0, 0), " ", fontname="tiro")
        pdf.update_stream(page.get_contents()[0], f"BT /tiro 10 Tf {content} ET".encode())
        pdf.save(tmp_path / "drawn.pdf")
    return read_paper(tmp_path / "drawn.pdf")


@pytest.mark.parametrize("mark", ["00AD", "0007"])
def test_a_typesetters_mark_leaves_no_trace(tmp_path, mark):
    marked = f"/Span<</ActualText<FEFF{mark}>>>BDC ( ) Tj EMC"
    assert drawn(tmp_path, f"60 600 Td (fraction of ) Tj {marked} (PM) Tj").text == "fraction of PM"


def test_a_slanted_label_has_no_scripts(tmp_path):
    assert drawn(tmp_path, ".8 .6 -.6 .8 60 600 Tm (giant panda) Tj").text == "giant panda"


def test_columns_that_start_again_below_a_gap(read):
    lines = [f"line {n} was then washed and counted" for n in range(10, 22)]
    corners = [(60, 200), (300, 200), (60, 300), (300, 300)]
    page = [x for n, at in enumerate(corners) for x in column(*at, lines[3 * n : 3 * n + 3])]
    assert read(page).text.split() == " ".join(lines).split()


def test_hanging_numbers_stay_with_their_entries(read):
    page, entries = [], [f"Entry {n} was then washed and counted." for n in range(6)]
    for n, entry in enumerate(entries):
        x, y = 60 + 240 * (n // 3), 200 + 12 * (n % 3)
        page += text(x, y, f"{n}.") + text(x + 18, y, entry)
    assert read(page).text.split("\n\n") == [f"{n}. {entry}" for n, entry in enumerate(entries)]
