"""An explanation as an indented tree, with each step's source in a column beside it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from math import fsum
from pathlib import PurePath

from folkways.engine.logic.explain.tree import ENTRIES, Step, Tree

_LINES = 30
_TOP_ATTEMPTS = 3
_WAYS = 2
_MET_IN_A_ROW = 4
_ENTRIES_SHOWN = (5, 1, 0)  # beneath one row, as room gets shorter
_LAPS = 2  # of a recursion, before the middle is skipped
_MAX_INDENT = 40
_COLUMN = 60
_MARKS = {True: "ok  ", False: "NO  ", None: "..  "}


@dataclass(frozen=True, slots=True)
class _Item:
    """A line to print: a step, or else just `text`."""

    depth: int
    step: Step | None = None
    text: str = ""
    marked: bool = False
    opened: bool = False  # even if it is a rule that cannot apply
    above: tuple[str, ...] = ()  # the predicates being proved, in short text only


@dataclass(slots=True)
class _Page:
    full: bool
    max_depth: float
    entries: int = 0
    lines: list[tuple[str, str]] = field(default_factory=list)
    opened: set[Step] = field(default_factory=set)
    cut: bool = False


def as_text(explanation: Tree, full: bool) -> str:
    heading, roots = _opening(explanation, full)
    for entries in _ENTRIES_SHOWN:
        page = _fill(_Page(full, float("inf"), entries), roots)
        if full or len(page.lines) <= _LINES:
            break
    if not full and len(page.lines) > _LINES:
        page = _fill(_Page(full, 1), roots)
        for depth in range(2, _LINES):
            deeper = _fill(_Page(full, depth), roots)
            if len(deeper.lines) > _LINES:
                break
            page = deeper
        if len(page.lines) > _LINES:
            page.lines, page.cut = page.lines[:_LINES], True
    widths = [len(left) for left, right in page.lines if right and len(left) <= _COLUMN]
    width = max(widths, default=0)
    lines = [f"{left:{width}}   {right}".rstrip() for left, right in page.lines]
    if page.cut:
        total = sum(1 for _ in explanation.walk())
        lines.append(f"(shortened from {total:,} steps)")
    return "\n".join([*heading, *lines, *[f"hint: {each}" for each in explanation.hints]])


def _opening(explanation: Tree, full: bool) -> tuple[list[str], list[_Item]]:
    goal, steps = explanation.goal, explanation.steps
    if not explanation:
        heading = f"{goal} does not hold."
        if explanation.expected:
            heading = f"{goal} does not hold, so there is no proof. Why not:"
        if len(steps) == 1 and steps[0].kind == "missing" and steps[0].attempts:
            return [heading], list(_attempts(steps[0], full))
        return [heading], list(_conditions(steps, 1, full))
    several = f" (the first of {explanation.answers:,} answers)" if explanation.answers > 1 else ""
    if explanation.expected and len(steps) == 1 and not several:
        return [], [_Item(0, steps[0])]
    heading = f"{goal} holds{several}:"
    if not explanation.expected:
        heading = f"{goal} does hold{several}. Why:"
    return [heading], [_Item(1, step) for step in steps]


def _fill(page: _Page, roots: list[_Item]) -> _Page:
    pending = roots[::-1]
    while pending and (page.full or len(page.lines) <= _LINES):
        item = pending.pop()
        step, indent = item.step, "  " * min(item.depth, _MAX_INDENT)
        if item.depth > _MAX_INDENT:
            indent += f"[{item.depth}] "
        if step is None:
            page.lines.append((indent + item.text, ""))
            continue
        left, right = _line(step, page.full)
        inside = list(_inside(item, step, page.full))
        if not page.full:
            inside = _folded(inside, page)
        # The steps for one stored row share its entries.
        first = inside[0].step if inside else None
        opening = first if first and first.kind in ENTRIES else step
        if inside and opening in page.opened:
            right, inside = "as above", []
        elif inside and item.depth >= page.max_depth:
            left, inside, page.cut = f"{left} ...", [], True
        elif inside:
            page.opened.add(opening)
        page.lines.append((indent + (_MARKS[step.holds] if item.marked else "") + left, right))
        pending += reversed(inside)
    return page


def _folded(items: list[_Item], page: _Page) -> list[_Item]:
    """With the entries for which the page has no room put as one line."""
    entries = [each for each in items if each.step and each.step.kind in ENTRIES]
    if len(entries) <= page.entries + bool(page.entries):
        return items
    page.cut = True
    hidden = entries[page.entries :]
    left_out = set(hidden)
    kept = [each for each in items if each not in left_out]
    if not page.entries:
        return kept
    amounts = [e.step.args[0] for e in hidden if e.step and e.step.args and e.step.args[0]]
    total = f", adding up to {fsum(amounts):+g}" if amounts else ""
    return [*kept, _Item(hidden[0].depth, text=f"and {len(hidden):,} more{total}")]


def _where(step: Step) -> str:
    path = PurePath(step.file)
    return f"{path.name if path.is_absolute() else step.file}:{step.line}"


def _line(step: Step, full: bool) -> tuple[str, str]:
    quoted = f'"{step.sentence}"' if step.sentence else ""
    if _is_attempt(step):
        name = f"rule {_where(step)}" if step.kind == "rule" else "one way"
        if not step.applies:
            return f"{name} cannot apply: {step.note}", ""
        met = f"{sum(each.holds is True for each in step.steps)} of {len(step.steps)}"
        return f"{name} meets {met}" + (f" ({step.note})" if step.note else ""), quoted
    match step.kind:
        case "rule":
            return step.text, f"{_where(step)}  {quoted}".rstrip()
        case "fact":
            return step.text, ", ".join(filter(None, (step.note, _where(step))))
        case "primitive" if not any(each.kind == "cause" for each in step.steps):
            return step.text, step.note or "from the game"
        case "cause" | "history" | "past" | "effect":
            return step.text, f"{_where(step) if step.file else ''}  {quoted}".strip()
        case "row":
            return f"row {step.text}", ""
        case "or" if not full:
            return f"none of {len(step.steps)} alternatives; the nearest:", ""
        case "missing" if (attempts := step.attempts) and not full:
            nearest = attempts[0]
            note = nearest.note if nearest.applies else ""
            if len(attempts) > 1 and "the first" not in note:
                note = f"nearest of {len(attempts):,} rules"
            return step.text, ", ".join(filter(None, (_where(nearest), note, step.note)))
    return step.text, step.note


def _is_attempt(step: Step) -> bool:
    return step.kind in ("rule", "branch") and not step.holds


def _inside(item: _Item, step: Step, full: bool) -> Iterator[_Item]:
    depth = item.depth + (2 if item.marked else 1)
    if _is_attempt(step):
        if full or step.applies or item.opened:
            yield from _conditions(step.steps, depth, full)
    elif full:
        yield from (_Item(depth + item.marked, each) for each in step.steps)
    elif step.kind == "missing":
        attempts = step.attempts
        yield from _conditions(attempts[0].steps if attempts else (), depth, full)
        yield from (_Item(depth + item.marked, each) for each in step.steps[len(attempts) :])
    elif step.kind == "or":
        for way in step.steps[:_WAYS]:
            alone = len(way.steps) == 1
            yield _Item(depth, way.steps[0] if alone else way, marked=alone)
    elif not (item.marked and step.holds) and not (step.kind == "aggregate" and step.steps[1:]):
        depth += item.marked
        above = (*item.above, step.predicate or "") if step.kind == "rule" else item.above
        for each in step.steps:
            # A comparison already gives the values that it looked up.
            if step.kind == "comparison" and each.kind == "aggregate":
                yield _Item(depth, text=f"{each.predicate} {each.note}")
            elif step.kind == "comparison" and each.kind != "rule" and len(step.steps) == 1:
                yield from (_Item(depth, entry) for entry in each.steps)
            elif step.kind != "comparison" or each.steps or each.kind in ENTRIES:
                yield from _shortened(each, depth, above)


def _shortened(step: Step, depth: int, above: tuple[str, ...]) -> Iterator[_Item]:
    """A step or, deep in a recursion, a count of its laps and then its last one."""
    last, skipped = step, 0
    if step.kind == "rule" and above.count(step.predicate or "") >= _LAPS:
        while inner := _next_lap(last, above):
            last, skipped = inner, skipped + 1
    if skipped > _LAPS:
        yield _Item(depth, text=f"... {skipped:,} more steps of {step.predicate}, down to")
        yield _Item(depth + 1, last, above=above)
    else:
        yield _Item(depth, step, above=above)


def _next_lap(step: Step, above: tuple[str, ...]) -> Step | None:
    for each in step.steps:
        for inner in each.steps if each.kind == "comparison" else (each,):
            if inner.kind == "rule" and inner.predicate in above:
                return inner
    return None


def _attempts(step: Step, full: bool) -> Iterator[_Item]:
    attempts = step.attempts
    shown = attempts if full else attempts[:_TOP_ATTEMPTS]
    yield from (_Item(1, each, opened=each is shown[0]) for each in shown)
    if more := len(attempts) - len(shown):
        others = f"{more:,} other rules come" if more > 1 else "one other rule comes"
        yield _Item(1, text=f"({others} no nearer)")
    yield from (_Item(1, each) for each in step.steps[len(attempts) :])


def _conditions(steps: tuple[Step, ...], depth: int, full: bool) -> Iterator[_Item]:
    """An attempt's conditions. Short text folds long runs of those that are not the trouble."""
    for holds, group in groupby(steps, lambda step: step.holds):
        run = list(group)
        if full or holds is False or len(run) <= (_MET_IN_A_ROW if holds else 1):
            yield from (_Item(depth, each, marked=True) for each in run)
        elif holds:
            yield _Item(depth, text=f"{_MARKS[True]}{len(run) - 2} conditions, then")
            yield from (_Item(depth, each, marked=True) for each in run[-2:])
        else:
            yield _Item(depth, text=f"{_MARKS[None]}{run[0].text} and {len(run) - 1} more")
