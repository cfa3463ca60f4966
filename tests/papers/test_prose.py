import pytest

from schemalift.errors import InputError
from schemalift.papers.captions import panels_of, read_caption
from schemalift.papers.document import TextOptions
from schemalift.papers.parts import missing_parts, part_text
from schemalift.papers.read import read_paper
from schemalift.papers.sections import title_kinds

MARKDOWN = """# A study

## Abstract
In short.

## Materials & Methods
### Study design
```
# Results
```

## Results
Figure 1 shows growth.

**Figure 1.** Growth (a) and
death (b).

More results.

## References
1. Liu 2013.

Table 2: Doses.
| a | b |"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="paper.md", encoding="utf-8", pages="", **options):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return read_paper(tmp_path / name, pages, options=TextOptions(**options))

    return read


def test_markdown(read):
    document = read(MARKDOWN)
    assert document.text == MARKDOWN
    assert [(s.kind, s.level) for s in document.sections] == [
        ("front", 1),
        ("abstract", 1),
        ("methods", 1),
        ("methods", 2),
        ("results", 1),
        ("references", 1),
    ]
    assert [(c.kind, c.label, c.panels) for c in document.captions] == [
        ("figure", "1", ("a", "b")),
        ("table", "2", ()),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(read, encoding):
    saved = read(f"{MARKDOWN} 5 µM\n".replace("\n", "\r\n"), "PAPER.MD", encoding)
    assert saved == read(f"{MARKDOWN} 5 µM")


def test_no_break_spaces_in_headings(read):
    assert read("#\xa0Title\n\n#\xa0Results\nIt grew.").sections[0].title == "Title"


def test_parts(read):
    document = read(MARKDOWN)
    assert part_text(document, ["results"]) == "## Results\nFigure 1 shows growth.\n\nMore results."
    captions = "**Figure 1.** Growth (a) and\ndeath (b).\n\nTable 2: Doses."
    assert part_text(document, ["captions"]) == captions
    assert part_text(document, ["captions", "results"]).count("Growth") == 1
    assert part_text(document, ["structure"]).startswith("# A study\n# Abstract\n# Materials")
    assert (part_text(document, ["all"]), part_text(document, ["none"])) == (MARKDOWN, "")
    assert missing_parts(document, ["results", "discussion", "none"]) == ("discussion",)
    with pytest.raises(InputError, match="Did you mean 'results'"):
        part_text(document, ["result"])


def test_a_table_after_the_references_is_kept(read):
    document = read(MARKDOWN, drop_references=True)
    assert document.text.endswith("More results.\n\nTable 2: Doses.\n| a | b |")
    assert all(document.text[c.start : c.end] == c.text for c in document.captions)
    assert (document.sections[-1].kind, document.sections[-1].end) == ("other", len(document.text))


def test_plain_text_with_form_feeds(read):
    content = (
        "Title\n\n1. METHODS\nWe did.\f1.1 Cells\nGrown.\fRESULTS\nIt grew.\fReferences\nLiu\f"
    )
    document = read(content, "paper.txt", pages="3-", drop_references=True)
    assert [(p.number, p.text) for p in document.pages] == [(3, "RESULTS\nIt grew."), (4, "")]
    assert [s.title for s in read(content, "paper.txt").sections if s.kind == "methods"] == [
        "1. METHODS",
        "1.1 Cells",
    ]


def test_a_structured_abstract(read):
    document = read("Title\n\nMETHODS: We did. RESULTS: It grew. CONCLUSION: Good.", "paper.txt")
    assert part_text(document, ["results"]).strip() == "RESULTS: It grew."


@pytest.mark.parametrize(
    ("title", "kinds"),
    [
        ("III. Results and Discussion", ("results", "discussion")),
        ("2 | PATIENTS AND METHODS", ("methods",)),
        ("STAR★Methods", ("methods",)),
        ("Summary and conclusions", ("discussion",)),
        ("a b s t r a c t", ("abstract",)),
        ("Results of the second trial", ()),
    ],
)
def test_titles(title, kinds):
    assert title_kinds(title) == kinds


@pytest.mark.parametrize(
    ("opening", "label"),
    [
        ("Fig. 3 Growth", "3"),
        ("FIGURE 12 | Growth", "12"),
        ("Supplementary Figure 2: Growth", "S2"),
        ("Figure 1—figure supplement 2. Growth", "1—figure supplement 2"),
        ("Table IV. Doses", "IV"),
        ("Figure 3 shows growth", None),
        ("Figure 3B shows growth", None),
        ("Figure 3 (A) shows growth", None),
        ("Table 1, above, lists doses", None),
    ],
)
def test_caption_openings(opening, label):
    caption = read_caption(opening, 1, 0)
    assert (caption and caption.label) == label


@pytest.mark.parametrize(
    ("caption", "panels"),
    [
        ("Growth. (A) One. (B–D) More. (E and F) Rest (n = 3).", "abcdef"),
        ("Growth. a, One. b,c, More.", "abc"),
        ("Growth. A. One. B. Two in E. coli.", "ab"),
        ("Day 1 (a, green) and day 9 (b, red) over time (h).", "ab"),
        ("Growth. A dish of f(b) cells (n).", ""),
    ],
)
def test_panels(caption, panels):
    assert panels_of(caption) == tuple(panels)
