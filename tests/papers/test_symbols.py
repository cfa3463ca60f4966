import base64
import string
from pathlib import Path

import pymupdf
import pytest
from papers.mislabelled import FORMATS, Font, glyphs_read, trial, typeface, write_pdf

from schemalift.papers.read import read_paper

OTHER_TYPEFACES = ("DejaVuSans.ttf", "DejaVuSerif.ttf", "LiberationSerif-Regular.ttf")


def read(tmp_path, *fonts):
    write_pdf(tmp_path / "paper.pdf", fonts)
    return read_paper(tmp_path / "paper.pdf")


def shown(tmp_path, *fonts):
    return "".join(glyphs_read(read(tmp_path, *fonts).text))


def assert_recovered(outcomes):
    assert outcomes["recovered"] >= 0.98 * (outcomes["recovered"] + outcomes["lost"]) > 200
    assert outcomes["changed"] == 0 < outcomes["kept"]


def test_random_mislabels_are_undone_in_warped_fonts_of_every_format(tmp_path):
    sources = ("symb", "tiro", "tiit", "helv", "hebo", "cobo", "coit")
    assert_recovered(trial(tmp_path / "paper.pdf", sources, seed=1, warped=True))


def test_random_mislabels_are_undone_in_typefaces_that_gave_no_specimen(tmp_path):
    found = {f.name: str(f) for n in OTHER_TYPEFACES for f in Path("/usr/share/fonts").rglob(n)}
    if len(found) < len(OTHER_TYPEFACES):
        pytest.skip("the DejaVu and Liberation fonts are not installed")
    assert_recovered(trial(tmp_path / "paper.pdf", found.values(), seed=1))


@pytest.mark.parametrize("format", FORMATS)
def test_the_symbol_encoding_read_as_latin_is_undone(tmp_path, format):
    font = Font("µαβγδκνρτχω", "mabgdknrtcw", typeface("symb"), format)
    assert shown(tmp_path, font) == font.shown


@pytest.mark.parametrize(
    "pair", ["µu", "µm", "µl", "αa", "×x", "°o", "°8", "=¼", "=5", "−2", "−_", "(ð"]
)
def test_a_font_with_one_glyph(tmp_path, pair):
    face = typeface("symb")
    assert shown(tmp_path, Font(pair[0], pair[1], face)) == pair[0]


@pytest.mark.parametrize("source", ["tiit", "helv", "cobi"])
def test_no_true_letter_changes_when_it_has_a_font_to_itself(tmp_path, source):
    letters = string.ascii_letters + string.digits
    assert shown(tmp_path, *(Font(c, c, typeface(source)) for c in letters)) == letters


def test_small_capitals_keep_their_labels(tmp_path):
    small = (0.72, 0, 0, 0.68, 0, 0)
    fonts = [Font(c.upper(), c, typeface("helv"), warp=small) for c in string.ascii_lowercase]
    assert shown(tmp_path, *fonts) == string.ascii_lowercase


def test_two_fonts_with_one_name_are_judged_apart(tmp_path):
    assert (
        shown(tmp_path, Font("µ", "m", typeface("symb")), Font("m", "m", typeface("tiro"))) == "µm"
    )


def test_a_symbol_among_the_true_letters_of_a_text_font(tmp_path):
    font = Font("abcdeghkmnµ±", "abcdeghkmnm6", typeface("tiro"))
    assert shown(tmp_path, font) == font.shown


def test_a_glyph_name_settles_what_shape_cannot(tmp_path):
    face = typeface("symb")
    assert shown(tmp_path, Font("υ", "v", face)) == "v"
    document = read(tmp_path, Font("υ", "v", face, names=("upsilon",)))
    assert glyphs_read(document.text) == ["υ"]
    assert "glyph name 'upsilon'" in document.repairs[0].evidence


def test_a_false_glyph_name_changes_nothing(tmp_path):
    assert shown(tmp_path, Font("m6", "m6", typeface("tiro"), names=("mu", "plusminus"))) == "m6"


def test_private_use_labels(tmp_path):
    assert shown(tmp_path, Font("µ±", "\uf06d\uf0b1", typeface("symb"), "CID TrueType")) == "µ±"


def test_labels_that_only_the_sign_fonts_have_or_none_has(tmp_path):
    assert (
        shown(tmp_path, Font("µ", "☑", typeface("symb")), Font("♣", "ᚠ", typeface("symb"))) == "µᚠ"
    )


def test_digits_that_are_raised_by_design(tmp_path):
    raised = Font("7", "7", typeface("tiro"), warp=(0.62, 0, 0, 0.6, 0, 300))
    assert shown(tmp_path, raised) == "[7]"


def test_a_printed_soft_hyphen_is_a_hyphen(tmp_path):
    document = read(tmp_path, Font("-", "\u00ad", typeface("tiro")))
    assert glyphs_read(document.text) == ["-"]
    assert [repair.kind for repair in document.repairs] == ["soft hyphen"]


def test_a_repair_is_recorded_with_its_line_and_a_crop(tmp_path):
    font = Font("µ", "m", typeface("symb"))
    (repair,) = read(tmp_path, font, font).repairs
    assert (repair.kind, repair.before, repair.after, repair.count) == ("symbol", "m", "µ", 2)
    assert (repair.page, repair.example, repair.doubtful) == (1, "5 mM of µ in 2 mm.", False)
    assert not pymupdf.Pixmap(base64.b64decode(repair.crop)).is_unicolor


@pytest.mark.parametrize(("label", "written"), [("q", "q"), ("\x02", "�")])
def test_an_unknown_shape_is_doubtful_and_never_dropped(tmp_path, label, written):
    document = read(tmp_path, Font("ℵ", label, typeface("symb")))
    assert glyphs_read(document.text) == [written]
    assert [(repair.doubtful, bool(repair.crop)) for repair in document.repairs] == [(True, True)]
