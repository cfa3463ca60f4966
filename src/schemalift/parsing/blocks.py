"""Find the stretches of a reply that may hold data."""

import re
import textwrap
from dataclasses import dataclass

_TAGS = "think|thinking|thought|reasoning|scratchpad"
# At a line's edge only, so that a value which mentions such a tag is left alone.
_THINKING_STARTS = re.compile(rf"^[ \t]*<(?:{_TAGS})>", re.IGNORECASE | re.MULTILINE)
_THINKING_ENDS = re.compile(rf"</(?:{_TAGS})>", re.IGNORECASE)
_BARE_END = re.compile(rf"^</(?:{_TAGS})>|</(?:{_TAGS})>[ \t]*$", re.IGNORECASE | re.MULTILINE)
_DATA_LANGUAGES = frozenset({"yaml", "yml", "json", "json5", "jsonc", "jsonl", "ndjson"})
_PLAIN_LANGUAGES = frozenset({"", "text", "txt", "plaintext", "markdown", "md"})
_FENCE = re.compile(r"(`{3,}|~{3,})[ \t]*([\w+-]*)")
_DOCUMENT_BORDER = re.compile(r"^(?:---+(?:[ \t]+#.*)?|\.\.\.)[ \t]*$", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Block:
    text: str
    declared: bool
    """Its fence says that it is YAML or JSON."""
    open_ended: bool
    """It runs to the end of the reply, so the token limit may have cut it."""
    fenced: bool = True


def answer_of(reply: str) -> str:
    """The reply with no reasoning and no control characters."""
    text = _CONTROL.sub("", reply.replace("\r\n", "\n").replace("\r", "\n"))
    kept, position = [], 0
    while start := _THINKING_STARTS.search(text, position):
        kept.append(text[position : start.start()])
        end = _THINKING_ENDS.search(text, start.end())
        position = end.end() if end else len(text)
    # Some chat templates open the reasoning in the prompt, so that only its end is sent.
    return _BARE_END.split("".join(kept) + text[position:])[-1]


def find_blocks(answer: str) -> tuple[list[Block], list[Block]]:
    """The fenced blocks that may be data, and what stands outside every fence."""
    fenced: list[Block] = []
    outside: list[Block] = []
    lines = iter(answer.split("\n"))
    prose: list[str] = []
    for line in lines:
        fence = _opening(line)
        if fence is None:
            prose.append(line)
            continue
        outside += _documents(prose, declared=False, open_ended=False, fenced=False)
        prose = []
        language, rest = fence[2].lower(), line[fence.end() :].strip()
        if rest.startswith(":"):  # ```key: value
            language, rest = "", line[fence.start(2) :]
        body = [rest] if rest.startswith(("{", "[")) or ": " in rest else []
        margin = len(line) - len(line.lstrip())
        is_closed = bool(body) and _close(body, fence[1], margin)
        while not is_closed and (following := next(lines, None)) is not None:
            body.append(following)
            is_closed = _close(body, fence[1], margin)
        if language in _DATA_LANGUAGES | _PLAIN_LANGUAGES:
            fenced += _documents(body, language in _DATA_LANGUAGES, not is_closed, fenced=True)
    return fenced, outside + _documents(prose, declared=False, open_ended=True, fenced=False)


def _opening(line: str) -> re.Match[str] | None:
    fence = _FENCE.search(line)
    if fence is None or not line[: fence.start()].strip():
        return fence
    after_words = fence[2].lower() in _DATA_LANGUAGES and '"' not in line[: fence.start()]
    return fence if after_words else None


def _close(body: list[str], mark: str, margin: int) -> bool:
    """Take the closing fence off the last line, if it has one."""
    before, found, after = body[-1].partition(mark)
    if not found:
        return False
    if before.strip():
        closes = not after.strip(mark[0] + " \t") or (
            before.rstrip().endswith(("}", "]")) and '"' not in after and len(body) == 1
        )
    else:
        # A fence that is indented further is part of a block of text.
        closes = len(before) <= margin + 1 or not any(
            earlier.endswith(("|", "|-")) for earlier in body[-40:]
        )
    if closes:
        body[-1] = before
    return closes


def _documents(lines: list[str], declared: bool, open_ended: bool, fenced: bool) -> list[Block]:
    texts = _DOCUMENT_BORDER.split(textwrap.dedent("\n".join(lines)))
    return [
        Block(text, declared, open_ended and index == len(texts), fenced)
        for index, text in enumerate(texts, 1)
        if text.strip()
    ]
