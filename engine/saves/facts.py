"""The tables of `#state` to their records, and back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.kinds import KINDS
from folkways.engine.logic.syntax import Shape
from folkways.engine.parts import Parts
from folkways.engine.saves.columns import Repeats, in_groups, in_step, looked_up
from folkways.engine.saves.faults import require
from folkways.engine.saves.records import (
    CellColumns,
    ContributionColumns,
    EndingColumns,
    FactsRecord,
    TableRecord,
)
from folkways.engine.saves.sources import record_sources, restore_sources
from folkways.engine.saves.values import Decoder, Encoder
from folkways.engine.state.columns import columns_of, flattened, rows_of
from folkways.engine.state.contributions import (
    Cell,
    Contents,
    Contribution,
    Ending,
    Row,
    Source,
    outlasts,
)
from folkways.engine.state.facts import ENGINE_SHAPES
from folkways.engine.state.nested import can_hash
from folkways.engine.state.table import events_kept_by


def record_facts(parts: Parts, encoder: Encoder) -> FactsRecord:
    facts, sources = parts.state.facts, dict[Source, int]()

    def numbered(column: list[Source | None]) -> list[Any]:
        return [each and sources.setdefault(each, len(sources)) for each in column]

    def contributions(column: list[Contribution]) -> ContributionColumns:
        values, expiries, origins = columns_of(column, 3)
        return ContributionColumns(encoder.all(values), Repeats.of(expiries), numbered(origins))

    def cells(column: Sequence[Cell]) -> CellColumns:
        rows, serials, layers, additions = columns_of(column, 4)
        sizes = [*map(len, layers)], [*map(len, additions)]
        everything = contributions(flattened(layers + additions))
        return CellColumns(serials, encoder.all(flattened(rows)), *sizes, everything)

    def endings(column: Sequence[Ending]) -> EndingColumns:
        rows, serials, days, started, ended = columns_of(column, 5)
        values = encoder.all(flattened(rows))
        return EndingColumns(
            serials, values, Repeats.of(days), contributions(started), numbered(ended)
        )

    tables = []
    for name, table in sorted(facts.tables.items()):
        contents = table.contents()
        shape, latest = contents.shape, contents.latest_serial
        try:
            saved = cells(contents.cells), endings(contents.endings), endings(contents.run_out)
        except (SaveError, RecursionError) as error:
            raise SaveError(f"a row of `{name.partition('@')[0]}`: {error}") from None
        if latest or not name.endswith(ENGINE):
            tables.append(TableRecord(name, shape.kinds, shape.valued, latest, *saved))
    try:
        triggered = sorted(map(encoder.all, facts.triggered), key=repr)
    except (SaveError, RecursionError) as error:
        raise SaveError(f"a row of `triggers`: {error}") from None
    return FactsRecord(tables, record_sources([*sources], encoder), triggered)


def restore_facts(parts: Parts, record: FactsRecord, decoder: Decoder) -> dict[str, Contents]:
    """What each table held, for `declarations.resume`. Call it once the events are restored."""
    state, sources = parts.state, restore_sources(record.sources, decoder)

    def values(saved: list[Any]) -> Row:
        found = tuple(decoder.all(saved))
        require(can_hash(found), "a row of state is unhashable")
        return found

    def contributions(saved: ContributionColumns) -> list[Contribution]:
        origins = looked_up(sources, saved.sources)
        return rows_of(Contribution, *in_step(values(saved.values), saved.expiries.read(), origins))

    def cells(saved: CellColumns, width: int) -> list[Cell]:
        count = len(in_step(saved.serials, saved.layers, saved.additions)[0])
        groups = in_groups(contributions(saved.contributions), saved.layers + saved.additions)
        rows = in_groups(values(saved.rows), [width] * count)
        return rows_of(Cell, rows, saved.serials, groups[:count], groups[count:])

    def endings(saved: EndingColumns, width: int) -> list[Ending]:
        rows = in_groups(values(saved.rows), [width] * len(saved.serials))
        ended = [None if each is None else sources[each] for each in saved.ended]
        columns = rows, saved.serials, saved.days.read(), contributions(saved.started), ended
        return rows_of(Ending, *in_step(*columns))

    held = {}
    for each in record.tables:
        require(each.name not in held, "it has a table of state twice")
        shape, width = Shape(each.kinds, each.valued), len(each.kinds)
        ended = endings(each.endings, width), endings(each.run_out, width)
        held[each.name] = Contents(shape, each.latest, cells(each.cells, width), *ended)
        _check(parts, each.name, held[each.name])
        for number in events_kept_by(held[each.name]):
            state.events.hold(number)
    state.facts.see_triggers(map(values, record.triggered))
    require(all(len(row) == 3 for row in state.facts.triggered), "a trigger's row is misshapen")
    return held


def _check(parts: Parts, name: str, contents: Contents) -> None:
    shape, latest, cells, endings, run_out = contents
    fits, damaged = parts.judge.kinds.fits, f"its rows of `{name}` are unsound"
    require(shape.keys >= 0 and ENGINE_SHAPES.get(name, shape) == shape, damaged)
    require(name in ENGINE_SHAPES or not name.endswith(ENGINE), damaged)
    require(set(shape.kinds) <= set(KINDS), damaged)
    rows, serials, layers, additions = columns_of(cells, 4)
    keys = shape.keys
    require(len({row[:keys] for row in rows}) == len({*serials}) == len(cells), damaged)
    serials += [each.serial for each in (*endings, *run_out)]
    require(not serials or 0 < min(serials) <= max(serials) <= latest, damaged)

    def all_fit(kind: str, values: list[Any]) -> bool:
        alike = len({*map(type, values)}) == 1  # Otherwise a set could hide True behind 1.
        return all(fits(kind, value) for value in ({*values} if alike else values))

    columns = columns_of(rows, len(shape.kinds))
    require(all(map(all_fit, shape.kinds, columns)), damaged)
    for own, added in zip(layers, additions, strict=True):
        if len(own) != 1:
            require(own or added, damaged)
            require(all(outlasts(a.expires, b.expires) for a, b in pairwise(own)), damaged)
    if shape.valued:
        require(all_fit(shape.kinds[-1], [each.value for each in flattened(layers)]), damaged)
    if amounts := [each.value for each in flattened(additions)]:
        require(shape.valued and shape.kinds[-1] == "number", damaged)
        require(all_fit("number", amounts), damaged)
    if name.endswith(ENGINE):
        people = parts.state.people
        named = [each for kind, each in zip(shape.kinds, columns, strict=True) if kind == "person"]
        require(all(each in people.numbers for each in flattened(named)), damaged)
        require("role" not in name or people.gone.keys().isdisjoint(columns[0]), damaged)
