import random
import subprocess
import sys

import pymupdf
import pytest
from papers.typeset import FILLER, column, text, write

from schemalift.errors import InputError
from schemalift.papers.pdf import file
from schemalift.papers.ranges import parse_pages
from schemalift.papers.read import read_paper

PAGES = [text(60, 200, f"Text of page {number}.") for number in range(1, 9)]
MODES = pytest.mark.parametrize("mode", ["faithful", "plain"])


@pytest.mark.parametrize(
    ("spec", "numbers"),
    [
        ("1-3, 7", [1, 2, 3, 7]),
        ("7;2 – 3 2", [2, 3, 7]),
        ("7-", [7, 8]),
        ("-2", [1, 2]),
        ("7-99", [7, 8]),
        ("3.0", [3]),
        (" ", [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_page_ranges_keep_the_files_own_numbers(tmp_path, spec, numbers):
    document = read_paper(write(tmp_path / "Liu (2013), v1.2.PDF", *PAGES), spec)
    assert [(p.number, p.text) for p in document.pages] == [
        (n, f"Text of page {n}.") for n in numbers
    ]


@pytest.mark.parametrize("spec", ["0", "3-1", "one", "1-2-3", "-", ",", "1.5", "²", "9" * 5000])
def test_a_malformed_range(spec):
    with pytest.raises(InputError, match="like '1-3, 7'"):
        parse_pages(spec)


def test_a_page_past_the_end(tmp_path):
    with pytest.raises(InputError, match="page 9 is asked for, but its last page is 8"):
        read_paper(write(tmp_path / "paper.pdf", *PAGES), "1, 9")


@MODES
def test_a_scan_is_named(tmp_path, mode):
    with pytest.raises(InputError, match=r"paper\.pdf: it is scanned"):
        read_paper(write(tmp_path / "paper.pdf", "scan", [], "scan"), mode=mode)


def test_a_download_stamp_does_not_hide_a_scan(tmp_path):
    with pymupdf.open(write(tmp_path / "scan.pdf", "scan")) as pdf:
        pdf[0].insert_text((60, 820), "Downloaded by a library on 3 May 2020")
        pdf.save(tmp_path / "stamped.pdf")
    with pytest.raises(InputError, match="it is scanned"):
        read_paper(tmp_path / "stamped.pdf")


def test_the_hidden_text_of_ocr_is_read(tmp_path):
    with pymupdf.open(write(tmp_path / "scan.pdf", "scan")) as pdf:
        pdf[0].insert_text((60, 200), "Cells got 5 mM.", render_mode=3)
        pdf.save(tmp_path / "ocr.pdf")
    assert read_paper(tmp_path / "ocr.pdf").text == "Cells got 5 mM."


@MODES
def test_scanned_pages_among_others_are_listed(tmp_path, mode):
    path = write(tmp_path / "paper.pdf", PAGES[0], "scan", [], PAGES[3])
    assert read_paper(path, mode=mode).scanned_pages == (2,)


def test_only_a_password_to_open_stops_the_reading(tmp_path):
    locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    assert read_paper(write(tmp_path / "a.pdf", PAGES[0], **locked)).text == "Text of page 1."
    with pytest.raises(InputError, match="it is encrypted"):
        read_paper(write(tmp_path / "b.pdf", PAGES[0], user_pw="user", **locked))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "empty"),
        ("a.pdf", b"<!DOCTYPE html><html>Sign in</html>", "damaged: not a PDF, but a web page"),
        ("a.pdf", b"%PDF-1.4\nrubbish\n%%EOF", "damaged"),
        ("a.txt", b" \n\n", "empty"),
        ("a.md", b"\x89PNG\x00\x00\x01" + b"\xff" * 40, "not a text file"),
        ("a.docx", b"PK", "cannot be read from '.docx' files"),
    ],
)
def test_files_that_hold_no_paper(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_paper(tmp_path / name)


@MODES
def test_blank_pages(tmp_path, mode):
    with pytest.raises(InputError, match="it is empty"):
        read_paper(write(tmp_path / "paper.pdf", [], []), mode=mode)


def test_a_download_that_was_cut_short(tmp_path):
    path = write(tmp_path / "paper.pdf", *PAGES)
    path.write_bytes(path.read_bytes()[:-1500])
    with pytest.raises(InputError, match="damaged: the end of the file is missing"):
        read_paper(path)


def test_corrupted_bytes_give_a_document_or_a_message(tmp_path):
    path = write(tmp_path / "paper.pdf", column(60, 200, [FILLER] * 3), PAGES[1], deflate=True)
    content, rng, outcomes = path.read_bytes(), random.Random(1), set()
    for _ in range(60):
        start, size = rng.choice([rng.randrange(9, 900), -rng.randrange(400, 2000)]), 300
        path.write_bytes(content[:start] + rng.randbytes(size) + content[start + size :])
        try:
            outcomes.add(bool(read_paper(path).text))
        except InputError as error:
            outcomes.add(error.cause[:13])
    assert outcomes == {True, "it is damaged"}


def test_a_damaged_page_among_others_is_named(tmp_path):
    with pymupdf.open(write(tmp_path / "whole.pdf", *PAGES[:2])) as pdf:
        pdf.xref_set_key(pdf[1].get_contents()[0], "Filter", "/RunLengthDecode")
        pdf.save(tmp_path / "paper.pdf")
    assert [(r.kind, r.page) for r in read_paper(tmp_path / "paper.pdf").repairs] == [
        ("damaged page", 2)
    ]


def test_limits(tmp_path, monkeypatch):
    path = write(tmp_path / "paper.pdf", *PAGES)
    monkeypatch.setattr(file, "MAX_PAGES", 5)
    assert len(read_paper(path, "1-5").pages) == 5
    with pytest.raises(InputError, match="8 pages are over the limit of 5"):
        read_paper(path)
    with path.open("ab") as grown:
        grown.truncate(file.MAX_PDF_BYTES + 1_000_000)
    with pytest.raises(InputError, match="501 MB, over the limit of 500 MB"):
        read_paper(path)


def test_a_text_paper_imports_nothing_heavy(tmp_path):
    (tmp_path / "paper.txt").write_text("Some text.")
    code = (
        "import sys, pathlib, schemalift.papers.split, schemalift.papers.read as read;"
        "read.read_paper(pathlib.Path('paper.txt'));"
        "sys.exit('pymupdf' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=False).returncode == 0
