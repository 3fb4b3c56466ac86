"""The scores, the survivors and the marks, as data and as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from folkways.tools.mutation.campaign import Campaign, Result
from folkways.tools.mutation.marks import Mark, marks_in
from folkways.tools.mutation.targets import RuleFile, shown
from folkways.tools.mutation.trials import CAUGHT, INVALID, RUNAWAY, SURVIVED, Case
from folkways.tools.text import counted, printable, table

EQUIVALENT = "equivalent"
Data = dict[str, Any]


def summarise(files: Sequence[RuleFile], campaign: Campaign, *, invariants: bool) -> Data:
    """What `--json` prints. The text is made from this."""
    edits: list[Data] = []
    stale: list[Data] = []
    scores: list[Data] = []
    sources = {each.path: each.source for each in files if each.source}
    for path, group in groupby(campaign.results, lambda each: each.edit.path):
        results, reasons = {each.edit: each for each in group}, {}
        for mark in marks_in(path, sources[path], [*results]):
            if why := _staleness(mark, results[mark.edit] if mark.edit else None):
                stale.append(
                    {"file": _name(path), "line": mark.line, "mark": mark.text, "why": why}
                )
            else:
                reasons[mark.edit] = mark.reason
        own = [_described(each, reasons.get(each.edit)) for each in results.values()]
        scores.append({"file": _name(path), **_scored(own)})
        edits += own
    return {
        **_scored(edits),
        "tests": len(campaign.tests) + invariants * len(campaign.invariants),
        "invariants_left_out": 0 if invariants else len(campaign.invariants),
        "untested_files": [*map(_name, campaign.untested)],
        "files": scores,
        "survivors": [each for each in edits if each["outcome"] == SURVIVED],
        "stale_marks": stale,
        "other_edits": [each for each in edits if each["outcome"] != SURVIVED],
    }


def lines(summary: Data, *, everything: bool) -> Iterator[str]:
    """With `everything`, the edits that were caught or do not load are listed too."""
    others: dict[str, list[str]] = {EQUIVALENT: [], INVALID: [], CAUGHT: []}
    for each in summary["other_edits"]:
        outcome, heading = each["outcome"], f"{_place(each)}: {each['edit']}"
        if outcome == EQUIVALENT:
            others[outcome].append(f"{heading}, because {each['reason']}")
        elif everything and outcome == INVALID:
            others[outcome].append(f"{heading}: {each['reason']}")
        elif everything:
            verb = "ran away in" if outcome == RUNAWAY else "caught by"
            others[CAUGHT].append(f"{heading}: {verb} {_cited(each['caught_by'])}")
    stale = [f"{_place(each)}: {each['mark']}: {each['why']}" for each in summary["stale_marks"]]
    for title, found in (
        ("Caught", others[CAUGHT]),
        ("Not counted, since they do not load", others[INVALID]),
        ("No test notices these edits", [x for e in summary["survivors"] for x in _survivor(e)]),
        ("Marked as equivalent", others[EQUIVALENT]),
        ("Stale marks", stale),
    ):
        if found:
            yield from (f"{title}:", "", *map(printable, found), "")
    if len(summary["files"]) > 1:
        counts = (CAUGHT, SURVIVED, EQUIVALENT, INVALID)
        rows = [
            [each["file"], *(f"{each[key]:,}" for key in counts), _percent(each["score"])]
            for each in summary["files"]
        ]
        yield from (*table(["file", *counts[:3], "do not load", "score"], rows), "")
    yield from _ending(summary)


def _survivor(edit: Data) -> Iterator[str]:
    yield f"{_place(edit)}: {edit['edit']}"
    yield f"    {edit['hint']}"
    if reached := edit["reached_by"]:
        others = f" and {counted(len(reached) - 1, 'other test')}" * (len(reached) > 1)
        yield f"    It is reached, but not noticed, by {_cited(reached[0])}{others}."


def _ending(summary: Data) -> Iterator[str]:
    for name in summary["untested_files"]:
        yield f"No test loads {name}."
    if left_out := summary["invariants_left_out"]:
        yield f"{counted(left_out, 'invariant was', 'invariants were')} not run: add --invariants."
    if invalid := summary[INVALID]:
        yield f"{counted(invalid, 'edit does', 'edits do')} not load, and so cannot count."
    caught, marked = summary[CAUGHT], summary[EQUIVALENT]
    tests, edits = counted(summary["tests"], "test"), counted(caught + summary[SURVIVED], "edit")
    runaways = f", {summary[RUNAWAY]:,} of them by running away" * bool(summary[RUNAWAY])
    yield f"Score: {_percent(summary['score'])}. {tests} caught {caught:,} of {edits}{runaways}."
    if marked:
        strict = _percent(summary["score_without_marks"])
        yield f"Counting the {marked:,} marked as equivalent as survivors, it is {strict}."
    if summary[SURVIVED]:
        yield "If no test can catch an edit, put `% equivalent: EDIT, because ...` above its rule."


def _staleness(mark: Mark, result: Result | None) -> str:
    if result is None:
        return "no such edit is made to the rule beside this mark; copy one from the report"
    if result.verdict.outcome == INVALID:
        return "this edit does not load, so it needs no mark"
    if case := result.verdict.case:
        return f"this edit is caught by {_cited(_test(case))}"
    return "" if mark.reason else "it gives no reason; add `, because ...`"


def _described(result: Result, reason: str | None) -> Data:
    edit, verdict = result.edit, result.verdict
    found: Data = {"file": _name(edit.path), "line": edit.line, "column": edit.column}
    found |= {"operator": edit.operator, "edit": edit.description, "becomes": edit.text}
    found["outcome"] = EQUIVALENT if reason else verdict.outcome
    if verdict.case:
        return found | {"caught_by": _test(verdict.case)}
    if reason or verdict.fault:
        return found | {"reason": reason or verdict.fault}
    return found | {"hint": edit.hint, "reached_by": [*map(_test, result.reached_by)]}


def _scored(edits: Sequence[Data]) -> Data:
    """Runaways are among the caught. With nothing to count, a score is 100."""
    counts = Counter(each["outcome"] for each in edits)
    caught = counts[CAUGHT] = counts[CAUGHT] + counts[RUNAWAY]
    judged = caught + counts[SURVIVED]
    totals = {"score": judged, "score_without_marks": judged + counts[EQUIVALENT]}
    scores = {name: 100 * caught / total if total else 100.0 for name, total in totals.items()}
    return scores | {key: counts[key] for key in (CAUGHT, RUNAWAY, SURVIVED, EQUIVALENT, INVALID)}


def _test(case: Case) -> Data:
    return {"file": case.path.as_posix(), "test": case.name}


def _cited(test: Data) -> str:
    return f'"{test["test"]}" ({test["file"]})'


def _name(path: Path) -> str:
    return shown(path).as_posix()


def _place(each: Data) -> str:
    return f"{each['file']}:{each['line']}"


def _percent(score: float) -> str:
    """Rounded down, so that a score under `--min` never reads as equal to it."""
    return f"{score * 10 // 1 / 10:g}%"
