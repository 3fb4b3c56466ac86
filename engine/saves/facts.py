"""The tables of `#state` to their records, and back."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.kinds import KINDS
from folkways.engine.logic.syntax import Shape
from folkways.engine.parts import Parts
from folkways.engine.saves.faults import require
from folkways.engine.saves.records import (
    CellRecord,
    ContributionRecord,
    EndingRecord,
    FactsRecord,
    SourceRecord,
    TableRecord,
)
from folkways.engine.state.contributions import (
    Cell,
    Contents,
    Contribution,
    Ending,
    Source,
    outlasts,
)
from folkways.engine.state.facts import ENGINE_SHAPES
from folkways.engine.state.nested import can_hash
from folkways.engine.state.table import events_kept_by
from folkways.engine.text.voice import Quote

Convert = Callable[[Any], Any]


def record_facts(parts: Parts, plain: Convert) -> FactsRecord:
    facts, sources = parts.state.facts, dict[Source, int]()

    def number_of(source: Source) -> int:
        return sources.setdefault(source, len(sources))

    def contribution(each: Contribution) -> ContributionRecord:
        return ContributionRecord(plain(each.value), each.expires, number_of(each.source))

    def cell(each: Cell) -> CellRecord:
        layers, additions = ([*map(contribution, group)] for group in each[2:])
        return CellRecord([*map(plain, each.row)], each.serial, layers, additions)

    def ending(each: Ending) -> EndingRecord:
        started, ended = contribution(each.started), each.ended and number_of(each.ended)
        return EndingRecord([*map(plain, each.row)], each.serial, each.day, started, ended)

    tables = []
    for name, table in sorted(facts.tables.items()):
        shape, latest, cells, endings, run_out = table.contents()
        try:
            lists = [*map(cell, cells)], [*map(ending, endings)], [*map(ending, run_out)]
        except (SaveError, RecursionError) as error:
            raise SaveError(f"a row of `{name.partition('@')[0]}`: {error}") from None
        if latest or not name.endswith(ENGINE):
            tables.append(TableRecord(name, shape.kinds, shape.valued, latest, *lists))
    try:
        triggered = sorted(([*map(plain, row)] for row in facts.triggered), key=repr)
    except (SaveError, RecursionError) as error:
        raise SaveError(f"a row of `triggers`: {error}") from None
    saved = [SourceRecord(*each[:4], plain(each.reason)) for each in sources]
    return FactsRecord(tables, saved, triggered)


def restore_facts(parts: Parts, record: FactsRecord, value: Convert) -> dict[str, Contents]:
    """What each table held, for `declarations.resume`. Call it once the events are restored."""
    state = parts.state
    sources = [Source(s.day, s.event, s.action, s.rule, value(s.reason)) for s in record.sources]
    require(all(isinstance(s.reason, Quote | str) for s in sources), "a reason is no sentence")

    def row_of(saved: Iterable[Any]) -> tuple[Any, ...]:
        row = tuple(map(value, saved))
        require(can_hash(row), "a row of state is unhashable")
        return row

    def contribution(saved: ContributionRecord) -> Contribution:
        return Contribution(row_of([saved.value])[0], saved.expires, sources[saved.source])

    def cell(saved: CellRecord) -> Cell:
        layers, additions = (
            (*map(contribution, each),) for each in (saved.layers, saved.additions)
        )
        return Cell(row_of(saved.row), saved.serial, layers, additions)

    def ending(saved: EndingRecord) -> Ending:
        ended = None if saved.ended is None else sources[saved.ended]
        return Ending(
            row_of(saved.row), saved.serial, saved.day, contribution(saved.started), ended
        )

    held = {}
    for each in record.tables:
        require(each.name not in held, "it has a table of state twice")
        endings, run_out = ([*map(ending, group)] for group in (each.endings, each.run_out))
        shape = Shape(each.kinds, each.valued)
        held[each.name] = Contents(shape, each.latest, [*map(cell, each.cells)], endings, run_out)
        _check(parts, each.name, held[each.name])
        for number in events_kept_by(held[each.name]):
            state.events.hold(number)
    state.facts.see_triggers(map(row_of, record.triggered))
    require(all(len(row) == 3 for row in state.facts.triggered), "a trigger's row is misshapen")
    return held


def _check(parts: Parts, name: str, contents: Contents) -> None:
    shape, latest, cells, endings, run_out = contents
    fits, damaged = parts.judge.kinds.fits, f"its rows of `{name}` are unsound"
    require(shape.keys >= 0 and ENGINE_SHAPES.get(name, shape) == shape, damaged)
    require(name in ENGINE_SHAPES or not name.endswith(ENGINE), damaged)
    require(len({cell.row[: shape.keys] for cell in cells}) == len(cells), damaged)
    require(len({cell.serial for cell in cells}) == len(cells), damaged)
    require(set(shape.kinds) <= set(KINDS), damaged)
    for row, serial in [(e.row, e.serial) for group in (cells, endings, run_out) for e in group]:
        require(len(row) == len(shape.kinds) and 0 < serial <= latest, damaged)
    for row, _, layers, additions in cells:
        require(layers or additions, damaged)
        require(all(map(fits, shape.kinds, row)), damaged)
        require(all(outlasts(a.expires, b.expires) for a, b in pairwise(layers)), damaged)
        require(all(fits(shape.kinds[-1], each.value) for each in layers if shape.valued), damaged)
        if additions:
            require(shape.valued and shape.kinds[-1] == "number", damaged)
            require(all(fits("number", each.value) for each in additions), damaged)
        if name.endswith(ENGINE):
            people = [each for kind, each in zip(shape.kinds, row, strict=True) if kind == "person"]
            require(all(each in parts.state.people.numbers for each in people), damaged)
            require("role" not in name or row[0] not in parts.state.people.gone, damaged)
