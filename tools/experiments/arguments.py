"""Reads what was typed after `--seeds`, `--vary`, `--measure`, `--target` and `--dial`."""

import re
import unicodedata
from dataclasses import dataclass

import typer

MOST_SEEDS = 10_000

_SEEDS = re.compile(r"([0-9]{1,18})(?:\s*(?:-|\u2013|\.\.)\s*([0-9]{1,18}))?")
_NUMBER = r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})"
_RANGE = re.compile(rf"({_NUMBER})\s*(?:\.\.|-|\u2013|to)\s*({_NUMBER})")
_NAME = re.compile(r"[^=(){}]+")
_PUNCTUATION = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{},]')


@dataclass(frozen=True, slots=True)
class Range:
    """`NAME=LOW..HIGH`. An end is an int if it was written with no point."""

    name: str
    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"


def seeds_in(text: str, option: str = "--seeds") -> list[int]:
    """Such as `1-10` or `1,2,7-9`. A seed that is given twice is run once."""
    seeds: dict[int, None] = {}
    for part in text.split(","):
        found = _SEEDS.fullmatch(part.strip())
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span:
            raise typer.BadParameter(f"`{text}` is not like 1-10 or 1,2,7-9", param_hint=option)
        seeds |= dict.fromkeys(span[: MOST_SEEDS + 1])
        if len(seeds) > MOST_SEEDS:
            raise typer.BadParameter(f"the limit is {MOST_SEEDS:,} seeds", param_hint=option)
    return list(seeds)


def named(text: str, option: str, example: str) -> tuple[str, str]:
    """What stands before and after the first `=`."""
    name, _, rest = (each.strip() for each in unicodedata.normalize("NFC", text).partition("="))
    if not (_NAME.fullmatch(name) and rest):
        raise typer.BadParameter(f"`{text}` is not like {example}", param_hint=option)
    return name, rest


def measured(text: str) -> tuple[str, str]:
    """A measure's name and its goal."""
    if text.strip() and ("=" not in text or "(" in text.partition("=")[0]):
        message = f'put a name for the measure first, as in "my_measure={text.strip()}"'
        raise typer.BadParameter(message, param_hint="--measure")
    return named(text, "--measure", "rich=wealthy(P)")


def varied(text: str) -> tuple[str, list[str]]:
    """A dial's name and its values. A comma inside quotes or brackets is part of a value."""
    name, rest = named(text, "--vary", "daily_initiative=0.05,0.2")
    values, start, depth = [], 0, 0
    for found in _PUNCTUATION.finditer(rest):
        depth += (found[0] in ("[", "{")) - (found[0] in ("]", "}"))
        if found[0] == "," and not depth:
            values.append(rest[start : found.start()].strip())
            start = found.end()
    values.append(rest[start:].strip())
    if not all(values):
        raise typer.BadParameter(f"a value is missing in `{text}`", param_hint="--vary")
    if ends := next(filter(None, map(_RANGE.fullmatch, values)), None):
        message = f"list each value, with commas, as in {name}={ends[1]},{ends[2]}"
        raise typer.BadParameter(f"{message}; a range is for --dial", param_hint="--vary")
    return name, values


def range_in(text: str, option: str, example: str) -> Range:
    name, rest = named(text, option, example)
    if not (found := _RANGE.fullmatch(rest)):
        raise typer.BadParameter(f"`{text}` is not like {example}", param_hint=option)
    low, high = sorted(float(each) if "." in each else int(each) for each in found.groups())
    return Range(name, low, high)
