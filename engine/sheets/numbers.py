"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re

_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2019\uff0d\uff0b\uff0e\uff0c", "-----'-+.,")
_LONGEST = 100
_EXACT = 2**53


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:(?P<by>[{grouping} '])\d{{3}})(?:(?P=by)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" * (grouping == ",")
    return re.compile(
        rf"(?P<sign>[-+]?) ?(?=[{mark}]?\d)(?P<whole>\d*|{grouped}{indian})"
        rf"(?P<fraction>[{mark}]\d+)?(?P<exponent>[eE][-+]?\d{{1,3}})?"
    )


_BY_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(text: str) -> dict[str, int | float]:
    """The number that the text is under each decimal mark. `1,200` is two, and a word is none."""
    if len(text) > _LONGEST or not text[-1:].isdecimal():
        return {}
    if text.isdecimal():
        return dict.fromkeys(_BY_MARK, int(text))
    found: dict[str, int | float] = {}
    for mark, pattern in _BY_MARK.items():
        if parts := pattern.fullmatch(text.translate(_SIGNS)):
            whole = parts["sign"] + re.sub(r"\D", "", parts["whole"])
            if rest := (parts["fraction"] or "").replace(",", ".") + (parts["exponent"] or ""):
                value = float(whole + rest)
                found[mark] = int(value) if value.is_integer() and abs(value) < _EXACT else value
            else:
                found[mark] = int(whole)
    return found
