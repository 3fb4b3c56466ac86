"""Draws in words: the roll of a `#chance`, and the odds of a `#pick`."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic.dice import Dice
from folkways.engine.logic.explain.search import Env, value_of, values_of
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording, some
from folkways.engine.logic.program import Aggregate, Chance, Row
from folkways.engine.logic.values import plain_number

_ROLL_DIGITS = range(3, 18)


def of_chance(chance: Chance, env: Env, dice: Dice, wording: Wording) -> Step:
    """Whether it came up, with the roll in its note."""
    probability, keys = value_of(chance.probability, env), values_of(chance.keys, env)
    holds = dice.comes_up(chance.draw, probability, *keys)
    limit, shown = plain_number(probability), wording.operand(chance.probability, env)
    if dice.forced_outcome(chance.draw) is not None:
        note = "forced"
    elif limit is None:
        note = f"{shown} is not a probability"
    elif not 0 < limit < 1:
        note = f"a probability of {shown} {'always' if holds else 'never'} does"
    else:
        roll = dice.roll(chance.draw, keys)
        # Enough digits to show on which side of the probability it fell.
        rounded = (float(f"{roll:.{digits}g}") for digits in _ROLL_DIGITS)
        near = next((r for r in rounded if r != limit and r < 1 and (r < limit) == holds), roll)
        note = f"rolled {near}, which is {'' if holds else 'not '}under {shown}"
    return Step(
        "chance",
        holds,
        f"{wording.term(chance.written, env)} {'came up' if holds else 'did not come up'}",
        chance.span.file,
        chance.span.line,
        predicate="#chance",
        args=(probability, chance.draw.name, *keys),
        note=note,
    )


def odds(pick: Aggregate, rows: Iterable[Row], dice: Dice, wording: Wording) -> str:
    """The candidates of a `#pick`, likeliest first. Those that tie keep the order of `rows`."""
    assert pick.draw
    weights = dice.weights(rows)
    if not weights:
        return "from no candidate with a weight above 0" if pick.terms[1:] else "from no rows"
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    shares = {each: weights[each] / weights[ranked[0]] for each in ranked}
    total = sum(shares.values())

    def worded(candidate: Any) -> str:
        name = wording.value(candidate, pick.terms[0].span)
        return f"{name} ({100 * shares[candidate] / total:.3g}%)"

    note = f"from {some(ranked, worded, len(ranked))}"
    if dice.forced_pick(pick.draw, weights) is not None:
        return f"forced, {note}"
    if type(wanted := dice.forced.get(pick.draw.name, False)) is not bool:
        note += f"; the forced {wording.value(wanted, pick.terms[0].span)} is no candidate"
    return note
