"""Which goods must be found in the wild, if an economy is to start again from empty shelves."""

from collections.abc import Iterable, Sequence

from folkways.engine.market.schema import Role

Step = tuple[frozenset[str], frozenset[str]]  # what must be held, and what is then made


def seed_goods(roles: Iterable[Role], cheapest_first: Sequence[str]) -> list[str]:
    """Goods from which all the rest can be made, with none to spare, and as cheap as may be.

    A good that is stuck only because nobody makes its input is no deadlock, and needs no seed.
    """
    steps = {step for role in roles for step in _steps(role)}
    possible = frozenset(cheapest_first)
    while (made := _made(steps, possible)) != possible:
        possible = made
    free = _reach(steps, frozenset())
    steps = {(needs - free, makes - free) for needs, makes in steps if makes - free}
    seeds = stuck = possible - free
    for good in reversed(cheapest_first):
        if good in seeds and _reach(steps, seeds - {good}) >= stuck:
            seeds -= {good}
    return [good for good in cheapest_first if good in seeds]


def _steps(role: Role) -> list[Step]:
    if role.production is not None:
        return [(frozenset(role.buys), frozenset(role.sells))]
    return [(frozenset(each.held()), frozenset(each.products())) for each in role.recipes]


def _made(steps: Iterable[Step], held: frozenset[str]) -> frozenset[str]:
    return frozenset(good for needs, makes in steps if needs <= held for good in makes)


def _reach(steps: set[Step], held: frozenset[str]) -> frozenset[str]:
    while not (made := _made(steps, held)) <= held:
        held |= made
    return held
