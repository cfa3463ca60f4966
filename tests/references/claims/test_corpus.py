import pytest

from schemalift.errors import InputError
from schemalift.references.claims.claim import Claim, claims_in
from schemalift.references.claims.corpus import load_corpus

CLEAN = (
    "---\nclaim: >\n  Light bends\n  stems.\nrole: empirical\nassertions:\n  - panel: fig2A\n---\n"
)
EXPECTED = Claim(text="Light bends stems.", role="empirical", panel="fig2a", slug="bend")


def paper(folder, claim, encoding="utf-8"):
    (folder / "p").mkdir()
    index = "---\ndoi: https://doi.org/10.5555/x.1\n---\n## Abstract\n\nShort.\n\n## Claims\nNo."
    (folder / "p/index.md").write_text(index)
    (folder / "p/README.md").write_text("Notes, and no claim.")
    (folder / "p/bend.md").write_bytes(claim.encode(encoding))
    return load_corpus(folder)["p"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("role:", "belongings:\n[]\n\nrole:"), "utf-8"),
        (CLEAN.replace("role:", 'note: "never closed\nrole:'), "utf-8"),
        (CLEAN.replace("fig2A", "fig2A\n    method: ratio: 2:1"), "utf-8"),
        (CLEAN.replace("role: empirical", "Role: Empirical"), "utf-8"),
        (CLEAN.removesuffix("---\n"), "utf-8"),
    ],
)
def test_front_matter_as_people_save_it(tmp_path, text, encoding):
    loaded = paper(tmp_path, text, encoding)
    assert loaded.claims == (EXPECTED,)
    assert (loaded.doi, loaded.abstract) == ("10.5555/x.1", "Short.")


def test_a_claim_with_an_unquoted_colon_is_read_whole(tmp_path):
    loaded = paper(tmp_path, "---\nclaim: One thing holds: light bends stems.\n---\n")
    assert loaded.claims[0].text == "One thing holds: light bends stems."


def test_a_claim_file_with_no_claim_is_named(tmp_path):
    with pytest.raises(InputError, match=r"bend\.md: its front matter has no `claim`"):
        paper(tmp_path, "---\nrole: empirical\n---\n")


def test_an_emptied_claim_file_does_not_shrink_the_reference_unseen(tmp_path):
    with pytest.raises(InputError, match=r"bend\.md: it is empty"):
        paper(tmp_path, "")


def test_a_folder_that_is_no_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"index\.md"):
        load_corpus(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        {"claims": [{"claim": "A.", "panel": "2"}]},
        {"Claims": {"Claim": "A.", "panels": ["Figure 2"]}},
        {"paper": {"claims": [{"text": "A.", "figure": 2}]}},
        [{"claim": "A.", "assertions": [{"panel": "fig2"}]}],
        {"claim": "A.", "panel": ["fig2"]},
    ],
)
def test_an_extraction_may_have_another_shape(data):
    assert claims_in(data) == [Claim(text="A.", panel="fig2")]


def test_every_real_claim_file_loads(real_data):
    corpus = load_corpus(real_data / "claims")
    on_disk = {path.stem for path in real_data.glob("claims/*/*.md")} - {"index"}
    claims = [claim for loaded in corpus.values() for claim in loaded.claims]
    assert sorted(claim.slug for claim in claims) == sorted(on_disk)
    assert all(claim.role for claim in claims)
    assert all(loaded.doi and loaded.abstract for loaded in corpus.values())
