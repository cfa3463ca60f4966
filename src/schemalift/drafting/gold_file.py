"""A draft as a gold file: what to check first, in comments, and then the data."""

from collections.abc import Iterator, Sequence

from schemalift.drafting.consensus import Draft, Vote
from schemalift.parsing.datafile import dump_yaml

_HEADING = """\
A model-labelled draft, from the consensus of: {voters}.
Check it against the paper, correct the data below, add what every model missed, and then set
`reviewed: true`. Until then the report says that this gold is model-labelled."""


def render(draft: Draft) -> str:
    everyone = len(draft.voters)
    disputed = [vote for vote in draft.kept if len(vote.voters) < everyone]
    agreed = [vote for vote in draft.kept if len(vote.voters) == everyone]
    comments = [
        *_HEADING.format(voters=", ".join(draft.voters)).splitlines(),
        *_section("DISPUTED, and in the draft", disputed, everyone),
        *_section("DISPUTED, and left out of the draft", draft.left_out, everyone),
        *_section("AGREED by every model", agreed, everyone),
    ]
    about = {"format": 1, "labelled_by": "model", "reviewed": False}
    return "".join(map(_comment, comments)) + "\n" + dump_yaml({"_gold": about, **draft.data})


def _section(title: str, votes: Sequence[Vote], everyone: int) -> Iterator[str]:
    if votes:
        yield from ("", f"{title}:")
    for vote in sorted(votes, key=lambda vote: len(vote.voters)):
        fact = vote.fact
        yield f"  {fact.gold_path}: {fact.gold}"
        yield f"      votes: {len(vote.voters)}/{everyone} ({', '.join(vote.voters)})"
        for value, voters in vote.rivals.items():
            yield f"      or {value}: {len(voters)}/{everyone} ({', '.join(voters)})"
        if fact.passage:
            yield f'      page {fact.page}: "{fact.passage}"'
        else:
            yield "      not found in the paper word for word"


def _comment(line: str) -> str:
    """No character of a model's text may end the comment, and so become data."""
    return f"# {''.join(each if each.isprintable() else ' ' for each in line)}".rstrip() + "\n"
