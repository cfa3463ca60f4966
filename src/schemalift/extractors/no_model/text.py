"""Sentences, word stems and phrases of English text."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

# Function words, and the verbs and nouns that any report uses about anything.
_COMMON_WORDS = """
    a about above after again against all almost also although among an and another any are as at
    be because been before being below between both but by can could did do does during each
    either else etc even ever every few for from further had has have having he her here him his
    how however i if in into is it its just less many may me might more most much must my neither
    no none nor not now of off often on once one only onto or other our out over own per same
    several shall she should since so some still such than that the their them then there
    therefore these they this those though three through thus to too two under until up upon us
    very via was we well were what when where whereas whether which while who whom whose why will
    with within without would yet you your e g eg ie et al fig figure table
    use used using show shows showed shown found find report reports reported study studies result
    results say says said name names named given text paper document list
"""
COMMON = frozenset(_COMMON_WORDS.split())

_BOUNDARY = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\bal\.)(?<!\b[Ff]ig\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b[DM]r\.)"
    r"(?<=[.!?])\s+(?=[\"“(\[]?[A-Z0-9])|\n\s*\n|\n(?=\s*(?:[-*•#]+ |[\w ]{1,30}: ))"
)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+|-\d\w*)*")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ments?|ings?|ies|ied|als?|ed|es|e|ys?|(?<!s)s)$")
_LONGEST_PHRASE = 4


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return _ENDING.sub("", word.lower())


def stems(text: str) -> frozenset[str]:
    """Of the telling words in a description, or in a name such as `cell_type` or `CellType`."""
    words = _WORD.findall(_CAMEL.sub(" ", text))
    return frozenset(stem(word) for word in words if word.lower() not in COMMON)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int

    @property
    def stem(self) -> str:
        return stem(self.text)


@dataclass(frozen=True)
class Sentence:
    text: str

    @cached_property
    def words(self) -> list[Word]:
        return [Word(found[0], *found.span()) for found in _WORD.finditer(self.text)]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def phrases(self) -> list[list[Word]]:
        """Runs of telling words with nothing but a space between them."""
        runs: list[list[Word]] = []
        for word in self.words:
            lower = word.text.lower()
            inflected = len(lower) > 5 and lower.endswith(("ed", "ly")) and word.text.islower()
            if lower in COMMON or inflected or not re.search(r"[^\W\d]{2}", lower):
                continue
            if runs and self.text[runs[-1][-1].end : word.start] == " ":
                runs[-1].append(word)
            else:
                runs.append([word])
        return [run[-_LONGEST_PHRASE:] for run in runs]

    def spell(self, words: list[Word]) -> str:
        return self.text[words[0].start : words[-1].end]


def sentences(text: str) -> list[Sentence]:
    cleaned = (" ".join(part.split()).lstrip("-*•# ") for part in _BOUNDARY.split(text))
    return [Sentence(part) for part in dict.fromkeys(cleaned) if _WORD.search(part)]


def recurring_phrases(passage: list[Sentence], most: int) -> list[str]:
    """What a text keeps coming back to, commonest first."""
    spelled = [each.spell(phrase) for each in passage for phrase in each.phrases]
    first = {phrase.lower(): phrase for phrase in reversed(spelled)}
    counts = Counter(phrase.lower() for phrase in spelled)
    return [first[phrase] for phrase, count in counts.most_common(most) if count > 1]
