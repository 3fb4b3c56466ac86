"""What an act or a turn comes to, as lines that two versions can be compared by."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from typing import Any

from folkways.engine import InputError, Society
from folkways.engine.acts import effects as does
from folkways.engine.acts.changes import phrase
from folkways.engine.logic.effects import ENGINE, RELATIONS
from folkways.engine.logic.program import call_text
from folkways.tools.text import counted

Show = Callable[[Any], str]
Lines = dict[tuple[Any, ...], str]
"""What is compared, and how it is shown."""

BY_THE_ENGINE = ("cause", "origin", "hop")
"""The details that every follow-up has."""


def of_act(
    society: Society,
    show: Show,
    stored: Container[Any],
    act: tuple[Any, ...],
    details: dict[str, Any],
) -> Lines:
    """`stored` has the table of each `#state` with each of its rows, and with each of its keys."""
    try:
        outcome = society.preview(*act, **details)
    except InputError as refusal:
        return {("refused",): str(refusal).partition("; choose from")[0]}
    lines: Lines = {
        each[:5]: f"{show(each.who)} toward {show(each.toward)}, {each.describe(society.day)}"
        for each in (*outcome, *outcome.buffs)
    }
    for verb, people in (("dies", outcome.deaths), ("stops trading", outcome.stop_trading)):
        lines |= {(verb, each): f"{show(each)} {verb}" for each in people}
    texts = [_text(each, show, society.day, stored) for each in outcome.effects]
    texts += [f"left out: {each}" for each in outcome.left_out]
    for text, count in Counter(filter(None, texts)).items():
        lines[text, count] = text + f" ({count} times)" * (count > 1)
    return lines


def of_turn(society: Society, show: Show, person: Any) -> Lines:
    lines: Lines = {}
    for each in society.options(person):
        deed = deed_text(each.action, [each.target], each.details.items(), show)
        lines[deed, each.weight] = f"{deed}, weight {each.weight:g}"
    return lines


def _text(effect: does.Effect, show: Show, today: int, stored: Container[Any]) -> str:
    """Empty for an effect that changes nothing, or that another line tells of."""

    def lasting(expires: int | None) -> str:
        return "for good" if expires is None else f"for {counted(expires - today, 'day')}"

    match effect:
        case does.RowEffect(table) if table.endswith(ENGINE) and effect.name not in RELATIONS:
            return ""
        case does.AddToRow(amount=amount, expires=expires):
            return f"{phrase(effect, map(show, effect.row))}: {amount:+g}, {lasting(expires)}"
        case does.StartRow(expires=expires):
            return f"{phrase(effect, map(show, effect.row))}, {lasting(expires)}"
        case does.EndRow(table, row) if (table, row) in stored:
            return phrase(effect, map(show, effect.row))
        case does.Hide():
            return "it is a secret"
        case does.Marry(one, other):
            return f"{show(one)} marries {show(other)}"
        case does.Divorce(one, other):
            return f"{show(one)} divorces {show(other)}"
        case does.ChangeRole(person, role):
            return f"{show(person)} " + (f"becomes {role}" if role else "loses their role")
        case does.ChangeTrait(person, trait, gained):
            return f"{show(person)} {'gains' if gained else 'loses'} the trait {trait}"
        case does.Link(who, toward, kind, expires):
            return f"{show(who)} is the {kind} of {show(toward)}, {lasting(expires)}"
        case does.Unlink(who, toward, kind):
            return f"{show(who)} is no longer the {kind} of {show(toward)}"
        case does.RemoveHistory(who, toward, norm, delta):
            return f"{show(who)} toward {show(toward)} forgets {delta:+g} of {norm}"
        case does.Give(None, taker, good, quantity):
            return f"{show(taker)} gains {quantity:,} {good}"
        case does.Give(giver, taker, good, quantity):
            to = "" if taker is None else f" to {show(taker)}"
            return f"{show(giver)} loses {quantity:,} {good}{to}"
        case does.Pay(payer, payee):
            sides = ("the treasury" if each is None else show(each) for each in (payer, payee))
            return f"{' pays '.join(sides)} {effect.amount:,.2f}"
        case does.Leave(person):
            return f"{show(person)} leaves town"
        case does.Return(person):
            return f"{show(person)} comes back"
        case does.Schedule(day, plan) if not plan.announces:
            deed = deed_text(plan.action, [plan.actor, plan.target], plan.details, show)
            return f"{deed} follows in {counted(day - today, 'day')}"
    return ""


def deed_text(action: str, people: Iterable[Any], details: Iterable[Any], show: Show) -> str:
    given = ", ".join(
        f"{key} = {show(value)}" for key, value in details if key not in BY_THE_ENGINE
    )
    deed = call_text(action, [show(each) for each in people if each is not None])
    return f"{deed} with {given}" if given else deed
