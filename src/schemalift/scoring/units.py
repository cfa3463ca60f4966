"""Units: one symbol for each spelling, and pint for conversions between different ones."""

import re
import threading
from functools import cache, lru_cache
from typing import Any, NamedTuple

from schemalift.scoring.numbers import plain_signs, read_amount, spell

_PREFIXES = {
    "femto": "f", "pico": "p", "nano": "n", "micro": "µ", "milli": "m", "centi": "c",
    "deci": "d", "kilo": "k", "mega": "M", "giga": "G", "": "",
}  # fmt: skip
_PREFIXED = {
    "m": "meter metre", "g": "gram", "L": "liter litre", "s": "second", "mol": "mole",
    "M": "molar", "Hz": "hertz", "V": "volt", "A": "ampere amp", "Ω": "ohm", "Pa": "pascal",
    "W": "watt", "J": "joule", "N": "newton", "Da": "dalton", "S": "siemens", "Gy": "gray",
    "U": "unit", "Eq": "equivalent", "Osm": "osmole", "cal": "calorie",
}  # fmt: skip
_PLAIN = {
    "%": "percent percentage pct", "s": "sec", "min": "minute", "h": "hour hr", "day": "d",
    "week": "wk", "month": "mo", "year": "yr", "°C": "celsius degc ºc ℃", "K": "kelvin",
    "°F": "fahrenheit degf", "°": "degree deg", "µm": "micron", "µg": "mcg", "mmHg": "",
    "fold": "", "ppm": "", "ppb": "", "rpm": "", "bpm": "", "IU": "", "cell": "", "CFU": "",
    "bar": "", "atm": "", "psi": "", "inch": "inches", "ft": "foot feet", "lb": "pound",
    "mile": "", "ha": "hectare", "tonne": "", "bp": "", "kb": "", "dB": "decibel",
    "USD": "$ us$ dollar", "EUR": "€ euro", "GBP": "£",
}  # fmt: skip
_PHRASES = (
    (r"\bper ?cent\b", "%"),
    (r"(?:\bdeg(?:ree)?s?|[°º]) ?(?:c|celsius|centigrade)\b", "°C"),
    (r"(?:\bdeg(?:ree)?s?|[°º]) ?(?:f|fahrenheit)\b", "°F"),
    (r"\bfold[ _-]change\b|^-fold$", "fold"),
    (r"\bsquare (\w+)|(\w+) squared\b", r"\1\2^2"),
    (r"\bcubic (\w+)", r"\1^3"),
    (r"[ _]per[ _]|^per ", "/"),
)
_FACTOR = re.compile(r"(.+?)(?:\^|\*\*)?(-?[1-4])?")
_EXPONENTS = str.maketrans("¹²³⁴⁻\u2126", "1234-Ω")
# What pint calls a symbol, where it knows the symbol as something else or not at all.
_IN_PINT = {"%": "percent", "°C": "degC", "°F": "degF", "°": "degree", "ha": "hectare"}
_NOT_PHYSICAL = frozenset({"fold", "cell", "CFU", "IU", "bp", "kb", "dB", "USD", "EUR", "GBP"})
_LONGEST = 60


def _spellings() -> tuple[dict[str, str], dict[str, str]]:
    """Symbols by their exact spelling, and by a spelling whose letter case does not matter."""
    exact: dict[str, str] = {}
    loose: dict[str, str] = {}
    for prefix, letter in _PREFIXES.items():
        for base, names in _PREFIXED.items():
            symbol = letter + base
            exact[symbol] = exact[symbol.replace("µ", "u")] = symbol
            loose |= {prefix + name + s: symbol for name in names.split() for s in ("", "s")}
            if base in ("L", "Hz", "mol") and letter not in ("M", "G", "f"):
                loose[symbol.lower()] = loose[symbol.lower().replace("µ", "u")] = symbol
    for symbol, names in _PLAIN.items():
        exact[symbol] = loose[symbol.lower()] = symbol
        for name in (symbol.lower(), *names.split()):
            loose |= {name: symbol} | ({f"{name}s": symbol} if len(name) > 1 else {})
    return exact, loose


_EXACT, _LOOSE = _spellings()


class Unit(NamedTuple):
    symbol: str
    """The same for every spelling: `ng/mL` for `nanogram per milliliter` and `ng ml-1`."""
    factors: tuple[tuple[str, int], ...] = ()
    """Empty for a unit that is not understood, which equals only itself."""


def symbol_of(word: str) -> str | None:
    """The symbol of a unit that is one word. Case counts where it tells mM from mm."""
    return _EXACT.get(word) or _LOOSE.get(word.lower())


@lru_cache(maxsize=8192)
def read_unit(label: str) -> Unit:
    text = " ".join(plain_signs(label).translate(_EXPONENTS).split())
    if (amount := read_amount(text)) and not amount.rest:  # `1`, for a count
        return Unit(spell(amount.number))
    factors = _factors(text.strip("()[]")) if len(text) <= _LONGEST else None
    if not factors:
        return Unit(" ".join(symbol_of(w) or w.lower() for w in text.replace("_", " ").split()))
    above = "·".join(name + _power(power) for name, power in factors if power > 0)
    below = "".join(f"/{name}{_power(-power)}" for name, power in factors if power < 0)
    return Unit(above + below, factors)


def _power(power: int) -> str:
    return "" if power == 1 else f"^{power}"


def _factors(text: str) -> tuple[tuple[str, int], ...] | None:
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    factors = []
    for position, part in enumerate(text.split("/")):
        for word in re.findall(r"(?:\*\*|[^\s·⋅×*._()])+", part):
            found = _FACTOR.fullmatch(word)
            symbol = symbol_of(found[1]) if found else None
            if not (found and symbol):
                return None
            factors.append((symbol, int(found[2] or 1) * (-1 if position else 1)))
    return tuple(sorted(factors))


def convert(number: float, source: Unit, target: Unit) -> float | None:
    """None when the two do not measure the same thing."""
    if source.symbol == target.symbol:
        return number
    line = _conversion(source, target) if source.factors and target.factors else None
    return None if line is None else number * line[0] + line[1]


_PINT_LOCK = threading.Lock()


@lru_cache(maxsize=4096)
def _conversion(source: Unit, target: Unit) -> tuple[float, float] | None:
    """Slope and offset. What is counted, such as cells or dollars, must be the same in both."""
    counted = [[f for f in unit.factors if f[0] in _NOT_PHYSICAL] for unit in (source, target)]
    # 5% and 50 mg/g are the same ratio to pint, and not the same statement.
    if counted[0] != counted[1] or any(("%", 1) in unit.factors for unit in (source, target)):
        return None
    import pint

    with _PINT_LOCK:  # a registry fills its caches without a lock
        try:
            zero, one = (
                float(_registry().Quantity(x, _for_pint(source)).to(_for_pint(target)).magnitude)
                for x in (0.0, 1.0)
            )
        except pint.PintError:
            return None
    return one - zero, zero


def _for_pint(unit: Unit) -> str:
    physical = [(_IN_PINT.get(n, n), p) for n, p in unit.factors if n not in _NOT_PHYSICAL]
    return " * ".join(name if power == 1 else f"{name} ** {power}" for name, power in physical)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
