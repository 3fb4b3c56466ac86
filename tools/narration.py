"""How the demo's stories set out their headings and lists."""

from collections.abc import Iterable

from rich.console import Console

ROWS_SHOWN = 6


def names(people: Iterable[object]) -> str:
    found = [str(each) for each in people]
    more = f" and {len(found) - ROWS_SHOWN} more" if len(found) > ROWS_SHOWN else ""
    return ", ".join(found[:ROWS_SHOWN]) + more or "nobody"


def heading(out: Console, text: str) -> None:
    out.print(f"\n{text}", style="bold underline")
