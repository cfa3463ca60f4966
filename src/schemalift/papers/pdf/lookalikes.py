"""Characters that shape alone cannot be trusted to tell apart."""

from schemalift.papers.pdf.specimens import usual_form

# Some typefaces draw the key just like one of these symbols.
_TWINS = {
    "a": "α∂∝", "v": "υν", "u": "υ", "y": "γηψ", "t": "†", "f": "∫", "ν": "υ", "υ": "ν",
    "β": "θ", "α": "∝", "↑": "†", "‡": "†", "®": "°", "≠": "‡′",
}  # fmt: skip
# Slight differences that do count in a font that holds no other letter: the text's own font
# would have served for the Latin one.
_SLIGHTLY_UNLIKE = {"a": "α", "y": "γ", "x": "×χ", "e": "ε"}
# A label is never changed to another character of its group.
_EQUIVALENT = (
    "-‐‑‒−―", "'‘’′´`ʹʼ,", '"“”″˝', "·•∙●", "°º", "~˜", "<‹〈⟨", ">›〉⟩", "Δ△", "βß",
    "×✕✖", "θϴΘ",
)  # fmt: skip
# Added to a distance, so that of two near-equal shapes the one that papers hardly use loses.
RARITY = {"υ": 0.04, "Π": 0.03} | dict.fromkeys("ι≡∝∂∓‡∇″", 0.012)


def are_twins(label: str, symbol: str) -> bool:
    return symbol in _TWINS.get(label, "")


def slightly_unlike(label: str, symbol: str) -> bool:
    return symbol in _SLIGHTLY_UNLIKE.get(label, "")


def equivalent(label: str, symbol: str) -> bool:
    label = usual_form(label)
    return label == symbol or any({label, symbol} <= set(group) for group in _EQUIVALENT)
