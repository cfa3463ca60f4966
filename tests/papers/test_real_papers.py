import re
from functools import cache

import pytest

from schemalift.papers.read import read_paper

LIU, AHMADI = "soma/papers/liu2013.pdf", "soma/papers/ahmadi2017.pdf"
BASEER = "symbols/baseer2014.pdf"

read = cache(read_paper)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (LIU, "~2 µm"),
        (LIU, "7.76±0.87 µm"),
        (LIU, "0.5×10⁶ cells"),
        (BASEER, "60 µm thick"),
        (BASEER, "stored at −20°C"),
        (AHMADI, "2.5 × 10⁶ cells"),
        (AHMADI, "profiling"),
    ],
)
def test_the_text_reads_as_the_page_shows(real_data, name, shown):
    assert shown in read(real_data / name).text


@pytest.mark.parametrize(
    ("name", "true"), [(LIU, "6.5 mm"), (BASEER, "= 1 mm"), (AHMADI, "150 mM")]
)
def test_true_millis_are_left_alone(real_data, name, true):
    assert true in read(real_data / name).text


@pytest.mark.parametrize("name", [LIU, AHMADI, BASEER])
def test_no_ligature_or_control_character_is_left(real_data, name):
    assert not re.search(
        "[\ufb00-\ufb06\x00-\x08\x0b-\x1f\u00ad\ufffd]", read(real_data / name).text
    )


@pytest.fixture
def twins(real_data):
    return [read(real_data / "jats" / f"rsos150395.{suffix}") for suffix in ("pdf", "xml")]


def words(text):
    return re.findall(r"\w+", text)


def test_pdf_and_xml_have_the_same_sections(twins):
    pdf, xml = (
        [(s.kind, s.level, words(s.title)) for s in paper.sections if s.title[:1].isdigit()]
        for paper in twins
    )
    assert pdf == xml and len(xml) == 15
    pdf, xml = (list(dict.fromkeys(s.kind for s in paper.sections)) for paper in twins)
    assert pdf == xml


def test_pdf_and_xml_have_the_same_captions(twins):
    pdf, xml = ([(c.kind, c.label, c.panels, words(c.text)) for c in p.captions] for p in twins)
    assert pdf == xml and len(xml) == 5


def test_the_numbers_of_the_xml_body_are_in_the_pdf(twins):
    pdf, xml = twins
    body = [s for s in xml.sections if s.title[:1].isdigit()]
    number = re.compile(r"\d+(?:\.\d+)?")
    wanted, found = number.findall(xml.text[body[0].start : body[-1].end]), number.findall(pdf.text)
    assert sum(each in found for each in wanted) >= 0.98 * len(wanted) > 300
