from hypothesis import given
from hypothesis import strategies as st

from schemalift.papers.blocks import Block, assemble
from schemalift.papers.parts import part_text
from schemalift.papers.split import split_text


def within(limit):
    return lambda text: len(text) <= limit


def paper(*blocks):
    return assemble(blocks, sorted({block.page for block in blocks}))


def heading(title, page=1):
    return Block(title, page, title=title)


def test_cuts_fall_on_section_and_page_borders():
    a, b, c = (Block(letter * 90, page) for letter, page in zip("abc", (1, 1, 2), strict=True))
    document = paper(heading("Methods"), a, a, heading("Results"), b, b, c, c)
    assert split_text(document, ["all"], within(300)) == [
        f"Methods\n\n{a.text}\n\n{a.text}",
        f"Results\n\n{b.text}\n\n{b.text}",
        f"{c.text}\n\n{c.text}",
    ]
    assert split_text(document, ["all"], within(1000)) == [document.text]


def test_a_page_too_long_is_cut_between_sentences():
    sentence = "Cells, e.g. those of Fig. 2, got 1.5 mM of the drug."
    pieces = split_text(paper(Block(" ".join([sentence] * 4))), ["all"], within(140))
    assert pieces == [f"{sentence} {sentence}"] * 2


def test_with_no_room_the_text_comes_back_whole():
    document = paper(Block("word " * 500))
    assert split_text(document, ["all"], within(10)) == [document.text]


def test_tokens_are_counted_a_few_times_for_each_piece():
    document, asked = paper(*(Block("word " * 200, page) for page in range(1, 301))), []
    pieces = split_text(document, ["all"], lambda text: asked.append(text) or len(text) < 30_500)
    assert len(pieces) == 10
    assert len(asked) <= 4 * len(pieces)


@given(
    st.lists(
        st.tuples(
            st.sampled_from([None, None, "Methods", "Results", "Figure 1. "]),
            st.text("ab .\n", min_size=1, max_size=40),
            st.integers(1, 30),
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([["all"], ["results"], ["structure", "methods", "captions"]]),
    st.integers(100, 600),
)
def test_every_piece_fits_and_no_text_is_lost(paragraphs, parts, limit):
    blocks = [
        Block(f"{title}{text}", 1 + n // 3, "caption")
        if title == "Figure 1. "
        else Block(text * repeats, 1 + n // 3, title=title)
        for n, (title, text, repeats) in enumerate(paragraphs)
    ]
    document = paper(*blocks)
    pieces = split_text(document, parts, within(limit))
    assert all(len(piece) <= limit for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(part_text(document, parts).split())
