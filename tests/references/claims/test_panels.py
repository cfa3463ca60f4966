import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalift.references.claims.panels import Panel, compare_panels, find_panels, spell


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Figure 4A", "fig4a"),
        ("Fig. 4a–c and Table II", "fig4a, fig4b, fig4c, table2"),
        ("figure 1(a), figure 2 B.", "fig1a, fig2b"),
        ("Figure 3A, B and D show", "fig3a, fig3b, fig3d"),
        ("figs 2-4, fig10", "fig2, fig3, fig4, fig10"),
        ("Figures 1 and 2 show", "fig1, fig2"),
        ("fig4Eiv, fig9Ci-x", "fig4e, fig9c"),
        ("fig1—figure supplement 2B, 2C", "fig1-supplement2b, fig1-supplement2c"),
        ("fig6c, fig6-video1", "fig6c, fig6-video1"),
        ("Supplementary Figure 2; table S1; figS3", "figS2, figS3, tableS1"),
        ("Extended Data Fig. 3b", "figED3b"),
        ("figure_2", "fig2"),
        ("in Figure 2, 30 mice died", "fig2"),
        ("in Figure 2 a cell divides", "fig2"),
        ("in Figure 2b, a cell divides", "fig2b"),
        ("Table 1, 0.5 mM", "table1"),
        ("all figures (assessment)", ""),
        ("a stable 2 h config 3", ""),
    ],
)
def test_mentions(text, expected):
    assert spell(find_panels(text)) == expected


def test_a_bare_label_counts_only_where_a_figure_is_expected():
    assert spell(find_panels("4A, 5", "figure")) == "fig4a, fig5"
    assert not find_panels("4A, 5")


PANELS = st.builds(
    Panel,
    st.sampled_from(["figure", "table"]),
    st.sampled_from(["1", "12", "S2", "ED3", "A1"]),
    st.sampled_from(["", "supplement2", "video1", "source-data1"]),
    st.sampled_from(["", "a", "e", "i", "s"]),
)


@given(st.frozensets(PANELS, max_size=4))
def test_the_one_spelling_reads_back(panels):
    assert find_panels(spell(panels)) == panels


@pytest.mark.parametrize(
    ("reference", "extracted", "expected"),
    [
        ("fig5, fig4", "Figures 4 and 5", "same"),
        ("fig4, fig5", "fig4", "overlap"),
        ("fig4b", "fig4", "overlap"),
        ("fig4b", "fig4a", "other_panel"),
        ("fig4, fig5", "fig7", "wrong"),
        ("fig1", "fig10", "wrong"),
        ("fig1", "table1", "wrong"),
        ("fig4", "", "missing"),
        ("hypothesis", "fig4", "no_figure"),
    ],
)
def test_agreement(reference, extracted, expected):
    assert compare_panels(find_panels(reference), find_panels(extracted)) == expected
