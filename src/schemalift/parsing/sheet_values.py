"""Numbers and dates as a sheet's locale spells them. A column settles what one value cannot."""

import re

Entries = list[tuple[int, str]]
"""A column's values, each with its line."""

_LEADING_NUMBER = re.compile(r"([-+−]?)([0-9](?:[0-9.,]|[ '’\xa0\u202f](?=[0-9]{3}\b))*)(.*)", re.S)
_WRITTEN_WITH = {
    ".": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?"),
    ",": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?"),
}
_DAY_OR_MONTH_FIRST = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2([0-9]{4})")
_YEAR_FIRST = re.compile(r"([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})([ T]00:00(:00)?)?")


class Ambiguous(Exception):
    def __init__(self, cause: str, fix: str) -> None:
        self.cause = cause
        self.fix = fix


def plain_numbers(entries: Entries, separator: str, *, whole: bool) -> Entries:
    """With a decimal point and no thousands marks. Text after the number, a unit say, stays."""
    readings = [_readings(text) for _, text in entries]
    marks = {mark for each in readings if len(each) == 1 for mark in each}
    plain = []
    for (line, text), options in zip(entries, readings, strict=True):
        values = list(dict.fromkeys(options.values())) or [text]
        if len(values) > 1:
            if whole:
                values = [max(values, key=lambda value: "." not in value)]
            elif len(marks) == 1:
                values = [options[mark] for mark in marks]
            # Semicolons are what a spreadsheet writes where the comma is the decimal mark.
            elif options["."] == text and separator != ";" and not marks:
                values = [text]
            else:
                cause = f"line {line} has '{text}', which could be {values[0]} or {values[1]}"
                raise Ambiguous(cause, "Leave out the thousands mark, or add a fourth decimal.")
        plain.append((line, values[0]))
    return plain


def _readings(text: str) -> dict[str, str]:
    """The plain spelling under each decimal mark that fits."""
    if not (match := _LEADING_NUMBER.fullmatch(text)):
        return {}
    sign, digits, rest = match[1], re.sub(r"[^0-9.,]", "", match[2]), match[3]
    return {
        mark: sign + digits.replace("," if mark == "." else ".", "").replace(",", ".") + rest
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(digits)
    }


def plain_dates(entries: Entries) -> Entries:
    """As year-month-day."""
    matches = [_DAY_OR_MONTH_FIRST.fullmatch(text) for _, text in entries]
    day_first = any(match and (int(match[1]) > 12 or match[2] == ".") for match in matches)
    month_first = any(match and int(match[3]) > 12 for match in matches)
    plain = []
    for (line, text), match in zip(entries, matches, strict=True):
        if match:
            first, second = int(match[1]), int(match[3])
            if day_first == month_first and first != second:
                cause = f"line {line} has '{text}', where day and month cannot be told apart"
                raise Ambiguous(cause, "Write dates as YYYY-MM-DD.")
            day, month = (first, second) if day_first else (second, first)
            text = f"{match[4]}-{month:02}-{day:02}"
        elif iso := _YEAR_FIRST.fullmatch(text):
            text = f"{iso[1]}-{int(iso[2]):02}-{int(iso[3]):02}"
        plain.append((line, text))
    return plain
