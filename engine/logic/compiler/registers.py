"""Gives the locals of a long function fewer names.

Python clears every local at each call, and is slower to reach any but the first 256.
"""

import re
from heapq import heappop, heappush

LOCAL = re.compile(r"\bv\d+\b")


def reusing_names(lines: list[str], parameters: int) -> list[str]:
    """The lines, with each name used again once it is dead. The first names are the parameters."""
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    for number, (line, end) in enumerate(zip(lines, _ends_of_loops(lines), strict=True)):
        for name in LOCAL.findall(line):
            first.setdefault(name, number)
            last[name] = end
    names = {f"v{number}": f"v{number}" for number in range(parameters)}
    free = list(range(parameters, parameters + len(first)))
    taken: list[tuple[int, int]] = []
    for name, start in first.items():
        while taken and taken[0][0] < start:
            heappush(free, heappop(taken)[1])
        if name not in names:
            heappush(taken, (last[name], number := heappop(free)))
            names[name] = f"v{number}"
    return [LOCAL.sub(lambda found: names[found[0]], line) for line in lines]


def _ends_of_loops(lines: list[str]) -> list[int]:
    """For each line, the last line of the outermost loop that it is in, or else itself."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    ends: list[int] = []
    while (start := len(ends)) < len(lines):
        end = start
        if lines[start].startswith(("for ", "while "), indents[start]):
            while end + 1 < len(lines) and indents[end + 1] > indents[start]:
                end += 1
        ends += [end] * (end + 1 - start)
    return ends
