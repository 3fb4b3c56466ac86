"""Where the rows of each `#state` came from, to its record and back."""

from collections.abc import Hashable, Sequence
from operator import ge
from typing import Any

from folkways.engine.saves.columns import Groups, Repeats, in_step, looked_up
from folkways.engine.saves.faults import require
from folkways.engine.saves.records import SourceColumns
from folkways.engine.saves.values import QUOTABLE, TOO_MANY_GAPS, Decoder, Encoder
from folkways.engine.state.columns import columns_of, rows_of
from folkways.engine.state.contributions import Source
from folkways.engine.text.forms import Name
from folkways.engine.text.templates import positions
from folkways.engine.text.voice import Quote


def record_sources(sources: Sequence[Source], encoder: Encoder) -> SourceColumns:
    days, events, actions, rules, reasons = columns_of(sources, 5)
    sentences: list[Any] = [each.template if type(each) is Quote else None for each in reasons]
    fillings = Groups.of([each.values if type(each) is Quote else (each,) for each in reasons])
    keys = [each if type(each) is str else _key(each, encoder) for each in fillings.items]
    values = dict(zip(keys, fillings.items, strict=True))
    return SourceColumns(
        days=Repeats.of(days),
        events=events,
        actions=Repeats.of(actions),
        rules=Repeats.of(rules),
        sentences=Repeats.of(sentences),
        fillings=Groups(fillings.sizes, Repeats.of(keys).places),
        values=encoder.all(values.values()),
    )


def _key(value: Any, encoder: Encoder) -> Hashable:
    """Equal only for values that are saved alike, which 1 and 1.0, or namesakes, may not be."""
    if type(value) is Name:
        return value, value.given, value.pronouns
    return (repr(encoder.one(value)),)


def restore_sources(saved: SourceColumns, decoder: Decoder) -> list[Source]:
    values = decoder.all(saved.values)
    require({*map(type, values)} <= QUOTABLE, "a sentence holds a value of no known kind")
    sentences, fillings = in_step(saved.sentences.read(), saved.fillings.read(values))
    gaps = [
        1 if each is None else max(positions(each), default=-1) + 1
        for each in saved.sentences.distinct
    ]
    needed = looked_up(gaps, saved.sentences.places)
    require(all(map(ge, saved.fillings.sizes, needed)), TOO_MANY_GAPS)
    reasons = [
        filling[0] if sentence is None else Quote(sentence, filling)
        for sentence, filling in zip(sentences, fillings, strict=True)
    ]
    require({*map(type, reasons)} <= {Quote, str, Name}, "a reason is no sentence")
    columns = saved.days.read(), saved.events, saved.actions.read(), saved.rules.read(), reasons
    return rows_of(Source, *in_step(*columns))
