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
    "U": "unit", "Eq": "equivalent", "Osm": "osmole", "cal": "calorie", "eV": "electronvolt",
    "Ah": "", "Wh": "", "Bq": "becquerel", "Ci": "curie", "Sv": "sievert", "kat": "katal",
}  # fmt: skip
_PLAIN = {
    "%": "percent percentage pct", "s": "sec", "min": "minute", "h": "hour hr", "day": "d",
    "week": "wk", "month": "mo", "year": "yr", "°C": "celsius degc ºc ℃", "K": "kelvin",
    "°F": "fahrenheit degf", "°": "degree deg", "µm": "micron", "µg": "mcg", "mmHg": "",
    "fold": "", "ppm": "", "ppb": "", "rpm": "", "bpm": "", "IU": "", "cell": "", "CFU": "",
    "bar": "", "atm": "", "psi": "", "inch": "inches", "ft": "foot feet", "lb": "pound",
    "mile": "", "ha": "hectare", "tonne": "", "bp": "", "kb": "", "dB": "decibel",
    "USD": "$ us$ dollar", "EUR": "€ euro", "GBP": "£", "mbar": "millibar", "Torr": "",
    "mTorr": "", "Å": "angstrom ångström", "lx": "lux", "oz": "ounce", "acre": "",
}  # fmt: skip
# In running text these are panels, wells or T cells, so they are units only where one is expected.
_AMBIGUOUS = {"T": "tesla", "F": "farad", "C": "coulomb", "H": "henry"}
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
_PLAIN_CHARACTERS = str.maketrans("¹²³⁴⁻\u2126\u212b˚◦", "1234-ΩÅ°°")
# What pint calls a symbol, where it knows the symbol as something else or not at all.
_IN_PINT = {
    "%": "percent", "°C": "degC", "°F": "degF", "°": "degree", "ha": "hectare", "Torr": "torr",
    "mTorr": "millitorr",
}  # fmt: skip
_TEMPERATURES = ("°C", "°F", "K")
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
_EXPECTED = {
    spelling: letter + base
    for prefix, letter in _PREFIXES.items()
    for base, name in _AMBIGUOUS.items()
    for spelling in (letter + base, letter.replace("µ", "u") + base, prefix + name)
    if spelling != "pH"
}
_PHYSICAL = {*_EXACT.values(), *_EXPECTED.values()} - _NOT_PHYSICAL

_Factors = tuple[tuple[str, int], ...]


class Unit(NamedTuple):
    symbol: str
    """The same for every spelling: `ng/mL` for `nanogram per milliliter` and `ng ml-1`."""
    factors: _Factors = ()
    """Empty for words that may be no unit at all."""
    partly: _Factors = ()
    """The factors of such words, in order: `copies/mL` converts to `copies/µL`."""


def symbol_of(word: str) -> str | None:
    """The symbol of a unit that is one word. Case counts where it tells mM from mm."""
    return _EXACT.get(word) or _LOOSE.get(word.lower())


@lru_cache(maxsize=8192)
def read_unit(label: str) -> Unit:
    text = " ".join(plain_signs(label).translate(_PLAIN_CHARACTERS).split())
    if (amount := read_amount(text)) and not amount.rest:  # `1`, for a count
        return Unit(spell(amount.number))
    factors = _factors(text.strip("()[]")) if len(text) <= _LONGEST else ()
    if not (factors and all(name in _EXACT for name, _ in factors)):
        symbol = re.sub(r"[^ /]+", lambda word: _name(word[0]), text.replace("_", " "))
        return Unit(symbol, partly=factors)
    factors = tuple(sorted(factors))
    above = "·".join(name + _power(power) for name, power in factors if power > 0)
    below = "".join(f"/{name}{_power(-power)}" for name, power in factors if power < 0)
    return Unit(above + below, factors)


def _name(word: str) -> str:
    return symbol_of(word) or _EXPECTED.get(word) or word.lower()


def _power(power: int) -> str:
    return "" if power == 1 else f"^{power}"


def _factors(text: str) -> _Factors:
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    factors = []
    for position, part in enumerate(text.split("/")):
        for word in re.findall(r"(?:\*\*|[^\s·⋅×*._()])+", part):
            found = _FACTOR.fullmatch(word)
            assert found
            factors.append((_name(found[1]), int(found[2] or 1) * (-1 if position else 1)))
    return tuple(factors)


def convert(number: float, source: Unit, target: Unit) -> float | None:
    """None when the two do not measure the same thing."""
    if source.symbol == target.symbol:
        return number
    line = _conversion(_beside(source, target), _beside(target, source))
    return None if line is None else number * line[0] + line[1]


def _beside(unit: Unit, other: Unit) -> _Factors:
    """Beside a temperature, a bare C or F has lost its degree sign."""
    if other.symbol in _TEMPERATURES and unit.partly in ((("C", 1),), (("F", 1),)):
        return ((f"°{unit.partly[0][0]}", 1),)
    return unit.factors or unit.partly


_PINT_LOCK = threading.Lock()


@lru_cache(maxsize=4096)
def _conversion(source: _Factors, target: _Factors) -> tuple[float, float] | None:
    """Slope and offset. What is counted, such as cells or dollars, must be the same in both."""
    counted = [[f for f in unit if f[0] not in _PHYSICAL] for unit in (source, target)]
    if not (source and target) or counted[0] != counted[1]:
        return None
    if sorted(source) == sorted(target):
        return 1.0, 0.0
    # 5% and 50 mg/g are the same ratio to pint, and not the same statement.
    if ("%", 1) in (*source, *target):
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


def _for_pint(unit: _Factors) -> str:
    physical = [(_IN_PINT.get(n, n), p) for n, p in unit if n in _PHYSICAL]
    return " * ".join(name if power == 1 else f"{name} ** {power}" for name, power in physical)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
