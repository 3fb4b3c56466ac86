"""Dates that were written without quotes, and so are sums."""

import re
from collections.abc import Iterable, Iterator

from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.syntax import Arithmetic, Term, Written
from folkways.tools.lint.written import nodes

_DAY = r"(?:[0-2]?\d|3[01])"
_YEAR = r"(?:1\d|20)\d\d"
_DATE = re.compile(
    rf"\d{{3,4}}-{_DAY}-{_DAY}|{_DAY}-{_DAY}-\d{{3,4}}"
    # A round number may well be divided twice, as 1200/12/30 is.
    rf"|(?!1[0-8]00){_YEAR}/{_DAY}/{_DAY}|{_DAY}/{_DAY}/{_YEAR}"
    # No number in a sum is written with a leading zero.
    r"|(?:\d+[-/])*0\d+(?:[-/]\d+)*"
)


def dates_as_sums(written: Iterable[Term | Written]) -> Iterator[Problem]:
    reported = -1
    for each in nodes(written):
        span = each.span
        if isinstance(each, Arithmetic) and span.start > reported and _DATE.fullmatch(span.text):
            reported = span.end
            reading = span.text.replace("-", " minus ").replace("/", " divided by ")
            hint = f'rules have no dates: write "{span.text}" in quotes, or a number of days'
            yield Problem(
                span, f"`{span.text}` is read as {reading}", hint, (Mend(f'"{span.text}"', span),)
            )
