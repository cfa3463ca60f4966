import pytest

from schemalift.errors import InputError
from schemalift.papers.document import TextOptions
from schemalift.papers.parts import part_text
from schemalift.papers.read import read_paper

ARTICLE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "JATS-archivearticle1.dtd">
<pmc-articleset><article xmlns:mml="http://www.w3.org/1998/Math/MathML">
<front><article-meta><title-group><article-title>On <italic>cilia</italic></article-title>
</title-group><abstract><object-id>10.1/x</object-id><p>In short.</p></abstract>
</article-meta></front>
<body><p>Cilia beat.</p>
<sec sec-type="materials|methods"><title>What we did</title><sec><title>Cells</title>
<p>10<sup>6</sup> cells, 7&plusmn;1 &micro;m, in CO<sub>2</sub> for
10<sup><xref ref-type="bibr">4</xref></sup> or 10<xref ref-type="bibr"><sup>5</sup></xref>.</p>
</sec></sec>
<sec><title>Results</title><p>They grew<fig-group><fig><label>Figure 1</label>
<caption><title>Growth.</title><p>(<bold>A</bold>) One. (<bold>B</bold>) Two.</p></caption></fig>
</fig-group> as <inline-formula><alternatives><tex-math>x^2</tex-math><mml:math><mml:msup>
<mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math></alternatives></inline-formula>.</p>
<table-wrap><label>1</label><caption><p>Doses.</p></caption><table>
<tr><th>Drug</th><th colspan="2">Dose</th></tr>
<tr><td rowspan="2">A</td><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr>
</table></table-wrap>
</sec></body>
<back><ref-list><ref><element-citation><name><surname>Liu</surname><given-names>L</given-names></name
><year>2013</year><volume>8</volume></element-citation></ref></ref-list></back>
<sub-article><body><p>Reviewer 2 disagrees.</p></body></sub-article></article></pmc-articleset>"""


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **options):
        (tmp_path / "paper.XML").write_text(content, encoding)
        return read_paper(tmp_path / "paper.XML", options=TextOptions(**options))

    return read


def test_sections_captions_and_inline_markup(read):
    document = read(ARTICLE)
    assert [part_text(document, [kind]) for kind in ("front", "abstract", "introduction")] == [
        "On cilia",
        "Abstract\n\nIn short.",
        "Cilia beat.",
    ]
    methods = "What we did\n\nCells\n\n10⁶ cells, 7±1 µm, in CO₂ for 10[4] or 10[5]."
    assert part_text(document, ["methods"]) == methods
    assert part_text(document, ["results"]).startswith("Results\n\nThey grew as x².\n\nDrug\tDose")
    assert [(c.text, c.panels) for c in document.captions] == [
        ("Figure 1. Growth. (A) One. (B) Two.", ("a", "b")),
        ("Table 1. Doses.", ()),
    ]
    assert document.text.endswith("References\n\nLiu L 2013 8")


def test_options(read):
    table = "| Drug | Dose |  |\n| --- | --- | --- |\n| A | 1 | 2 |\n| A | 3 | 4 |"
    assert read(ARTICLE, tables=True, drop_references=True).text.endswith(table)


def test_the_encoding_is_that_of_the_bytes(read):
    assert read(ARTICLE, "utf-16") == read(ARTICLE)


def test_an_entity_that_names_a_file_is_not_read(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    declared = f'<!DOCTYPE article [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    assert read(f"{declared}<article><body><p>a&x;b</p></body></article>").text == "ab"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            '<!DOCTYPE a [<!ENTITY x "xx"><!ENTITY y "&x;&x;">]><a>&y;</a>',
            "entities are not expanded",
        ),
        ("<article>" + "<sec>" * 200, "nested over 100 deep"),
        ("<article><body>", "damaged .*line 1"),
        ("<html><p>Sign in</p></html>", "no JATS <article>"),
        ("<set><article/><article/></set>", "holds 2 articles"),
        ("<article/>", "empty"),
        ("", "empty"),
    ],
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
