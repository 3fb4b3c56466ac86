"""The likely causes of an unhealthy run, each with the change that should remove it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import ceil, log

from msgspec import structs

from folkways.engine.market.advice import quoted
from folkways.engine.market.schema import MAX_PRICE, Settings
from folkways.engine.settings import FieldPath
from folkways.tools.economy.health import DEVIATION, PINNED, Health
from folkways.tools.economy.trial import ROUNDS, Trial

_HEADROOM = 1.5  # A limit that is nearer than this to a cost is in the way.
_ROOM = 4  # how far from the cost a limit is then put
_UNUSUAL = 1.25  # A setting within this factor of the usual one is not suspected.
_FEW_MEMBERS = 4
_MOST_GROWTH = 10  # the most by which one remedy multiplies the traders
_MORE_SWING = 0.05


@dataclass(frozen=True, slots=True)
class Remedy:
    path: FieldPath  # the place in the economy's file that it concerns
    cause: str
    advice: str
    apply: Callable[[Trial], Trial]


def remedies(trial: Trial, health: Health) -> Iterator[Remedy]:
    """The surest first. Each is a guess until it has been tried."""
    for find in (
        *(_turned_off, _limits, _unusual_settings),
        *(_flat_prices, _unsettled, _thin_trades, _few_traders),
    ):
        yield from find(trial, health)


def _turned_off(trial: Trial, _: Health) -> Iterator[Remedy]:
    settings = trial.economy.settings
    for name in ("wage", "household_spending"):
        if not getattr(settings, name):
            cause = f"{name} is 0, so nothing fixes the level of prices"
            yield _setting(cause, name, getattr(Settings(), name))
    if not settings.solved_defaults and trial.economy.equilibrium():
        cause = "the fixed defaults do not follow this economy's costs"
        yield _setting(cause, "solved_defaults", 1)


def _limits(trial: Trial, health: Health) -> Iterator[Remedy]:
    floor, ceiling = trial.economy.settings.price_floor, trial.economy.settings.price_ceiling
    costs = {name: good.cost for name, good in health.goods.items() if good.cost}
    if not costs:
        return
    dearest, cheapest = max(costs, key=costs.__getitem__), min(costs, key=costs.__getitem__)
    if costs[dearest] * _HEADROOM > ceiling < MAX_PRICE:
        cause = f"`{dearest}` costs {_shown(costs[dearest])} to make, and price_ceiling is"
        raised = min(_rounded(_ROOM * costs[dearest]), MAX_PRICE)
        yield _setting(f"{cause} {_shown(ceiling)}", "price_ceiling", raised)
    lowered = max(round(_rounded(costs[cheapest] / _ROOM), 2), 0.01)
    if costs[cheapest] < floor * _HEADROOM and lowered < floor:
        cause = f"`{cheapest}` costs {_shown(costs[cheapest])} to make, and price_floor is"
        yield _setting(f"{cause} {_shown(floor)}", "price_floor", lowered)


def _unusual_settings(trial: Trial, _: Health) -> Iterator[Remedy]:
    """The settings that were written, the furthest from what the economy would be given first."""
    own, usual = map(structs.asdict, (trial.economy.settings, trial.economy.usual_settings()))
    if own["solved_defaults"] != usual["solved_defaults"]:
        return  # They all differ, and for the one reason that `_turned_off` gives.
    gaps = {name: _gap(own[name], usual[name]) for name in own}
    for name in sorted(gaps, key=lambda name: -gaps[name]):
        if gaps[name] > log(_UNUSUAL):
            cause = f"{name} is {_shown(own[name])}, where {_shown(usual[name])} suits this economy"
            yield _setting(cause, name, usual[name])


def _flat_prices(trial: Trial, health: Health) -> Iterator[Remedy]:
    flat = [
        name
        for name, good in health.goods.items()
        if good.deviation < DEVIATION[0] and max(good.at_floor, good.at_ceiling) <= PINNED
    ]
    swing = round(trial.economy.settings.market_swing + _MORE_SWING, 2)
    if flat:
        cause = f"supply and demand are too steady to move the price of {quoted(flat)}"
        yield _setting(cause, "market_swing", swing)


def _unsettled(trial: Trial, health: Health) -> Iterator[Remedy]:
    if trial.rounds < ROUNDS or "level" in health.missed():
        rounds = max(ROUNDS, 2 * trial.rounds)
        cause = f"the market may not have settled in {trial.rounds:,} rounds"
        advice = f"judge it with `folkways market --rounds {rounds}`"
        yield Remedy((), cause, advice, lambda trial: replace(trial, rounds=rounds))


def _thin_trades(trial: Trial, health: Health) -> Iterator[Remedy]:
    """Households buy more of what is cheap, so they steady a price and keep its makers in work."""
    economy = trial.economy
    troubled = {name for name, good in health.goods.items() if good.faults(name)}
    for name, role in health.roles.items():
        if abs(role.profit) > health.most_profit or role.fewest == 0:
            troubled.update(economy.sells(name))
    shares = {name: good.household_share for name, good in economy.good_specs.items()}
    wanted = [share for share in shares.values() if share] or [1]
    usual = _rounded(sum(wanted) / len(wanted))
    if thin := [name for name in shares if name in troubled and shares[name] * _UNUSUAL < usual]:
        cause = f"households buy too little of {quoted(thin)} to steady the trade"
        advice = f"give {'each' if thin[1:] else 'it'} household_share = {_written(usual)}"

        def apply(trial: Trial) -> Trial:
            goods = dict(trial.economy.good_specs)
            goods |= {name: structs.replace(goods[name], household_share=usual) for name in thin}
            return replace(trial, economy=replace(trial.economy, good_specs=goods).with_settings())

        yield Remedy(("goods", thin[0]), cause, advice, apply)


def _few_traders(trial: Trial, health: Health) -> Iterator[Remedy]:
    work = {name: role.solved_members for name, role in health.roles.items() if role.solved_members}
    if not work:
        return
    smallest = min(work, key=work.__getitem__)
    if work[smallest] < _FEW_MEMBERS:
        growth = min(max(2, ceil(_FEW_MEMBERS / work[smallest])), _MOST_GROWTH)
        cause = f"{trial.traders:,} traders have work for only {work[smallest]:.1f} as `{smallest}`"
        advice = f"use {growth * trial.traders:,} traders"
        yield Remedy(
            ("roles", smallest), cause, advice, lambda t: replace(t, traders=growth * t.traders)
        )


def _setting(cause: str, name: str, value: float) -> Remedy:
    def apply(trial: Trial) -> Trial:
        return replace(trial, economy=trial.economy.with_settings(**{name: value}))

    return Remedy(("settings", name), cause, f"set {name} = {_written(value)}", apply)


def _gap(one: float, other: float) -> float:
    """How far apart two values are, as the logarithm of their ratio."""
    if one == other:
        return 0
    return abs(log(one / other)) if one * other > 0 else float("inf")


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")


def _written(number: float) -> str:
    """As TOML and `--set` read it."""
    return f"{number:.12g}"


def _shown(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
