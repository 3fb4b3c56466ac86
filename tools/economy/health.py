"""Whether a run was healthy, by the eight targets that docs/health.md defines.

The first fifth of the rounds is the market settling, and is left out.
"""

from dataclasses import dataclass, replace

from folkways.engine.market import Economy, Equilibrium, History

TARGETS = (
    *("alive", "level", "lively", "balanced", "competitive"),
    *("unpinned", "connected", "grounded"),
)
TRADED = 0.95
TRADED_A_UNIT = 0.5  # of the rounds, for each unit of a scarce good's solved volume
DRIFT = 0.25
DEVIATION = (0.05, 0.5)
BALANCE = (0.5, 2.0)
PROFIT = 0.5  # where there is no wage to compare it with
PROFIT_OF_WAGE = 0.05
NEAR_LIMIT = 0.05  # of the floor or the ceiling
PINNED = 0.2  # of the rounds
BOUGHT = 0.1  # of what traders buy in the equilibrium
MARKUP = (0.5, 2.0)

_FEWEST_PURCHASES = 30  # If fewer are expected in the whole run, chance alone may bring none.


@dataclass(frozen=True, slots=True)
class GoodHealth:
    price: float
    deviation: float  # of the price, as a fraction of its mean
    drift: float  # from the second fifth's mean price to the last's
    traded: float  # the fraction of rounds
    volume: float
    balance: float  # total supply over total demand
    household: float  # the fraction of the volume
    least_traded: float = TRADED  # what `traded` must reach
    at_floor: float = 0  # the fraction of rounds
    at_ceiling: float = 0
    cost: float | None = None  # the solved price, if it is known and above 0
    bought: float | None = None  # by traders, over their solved purchases, if they have any

    @property
    def markup(self) -> float:
        """The price as a multiple of the cost, and 1 if that is not known."""
        return self.price / self.cost if self.cost else 1

    def faults(self, name: str) -> dict[str, str]:
        """The targets that the good missed, each with how."""
        limit, pinned = max(
            ("price_floor", self.at_floor), ("price_ceiling", self.at_ceiling), key=lambda at: at[1]
        )
        faults = {}
        if self.traded < self.least_traded:
            asked = f", under {self.least_traded:.0%}" if self.least_traded < TRADED else ""
            # A narrow miss is rounded down, or it would read as a pass.
            percent = min(round(100 * self.traded), round(100 * self.least_traded) - 1)
            faults["alive"] = f"{name} traded in {max(percent, 0)}% of rounds{asked}"
        if abs(self.drift) > DRIFT:
            faults["level"] = f"{name} drifted by {self.drift:+.0%}"
        if not DEVIATION[0] <= self.deviation <= DEVIATION[1]:
            faults["lively"] = f"{name} varied by {self.deviation:.1%}"
        if not BALANCE[0] <= self.balance <= BALANCE[1]:
            faults["balanced"] = f"supply of {name} was {self.balance:.2f} times demand"
        if pinned > PINNED:
            faults["unpinned"] = f"{name} was at {limit} in {pinned:.0%} of rounds"
        if self.bought is not None and self.bought < BOUGHT:
            faults["connected"] = f"traders bought {self.bought:.0%} of the {name} that they need"
        if not MARKUP[0] <= self.markup <= MARKUP[1]:
            faults["grounded"] = f"{name} sold at {self.markup:.2f} times its cost"
        return faults


@dataclass(frozen=True, slots=True)
class RoleHealth:
    members: float
    fewest: int
    profit: float
    bankruptcies: int
    solved_members: float | None = None


@dataclass(frozen=True, slots=True)
class Health:
    goods: dict[str, GoodHealth]
    roles: dict[str, RoleHealth]
    most_profit: float = PROFIT  # or loss, in a round

    def faults(self) -> dict[str, list[str]]:
        """For each target, the ways in which the run missed it."""
        faults: dict[str, list[str]] = {target: [] for target in TARGETS}
        for name, good in self.goods.items():
            for target, fault in good.faults(name).items():
                faults[target].append(fault)
        for name, role in self.roles.items():
            if role.fewest == 0:
                faults["alive"].append(f"no {name} was left")
            if abs(role.profit) > self.most_profit:
                faults["competitive"].append(f"{name} made {role.profit:+.2f} a round")
        sold = [good.household for good in self.goods.values() if good.volume]
        if len(self.roles) > 1 and sold and min(sold) == 1:
            faults["connected"].append("no role bought anything from another")
        return faults

    def missed(self) -> list[str]:
        """The targets that the run missed. It is healthy if there are none."""
        return [target for target, faults in self.faults().items() if faults]


def assess(history: History, economy: Economy | None = None) -> Health:
    """Needs at least five rounds. `economy` is by default the one that the history came from.

    A history that was built by hand has none, and is judged without a wage, limits or costs.
    """
    health, economy = _measure(history), economy or history.economy
    if economy is None:
        return health
    health = _against_settings(health, history, economy)
    solved = economy.equilibrium()
    return _against_solution(health, solved, len(history)) if solved else health


def _measure(history: History) -> Health:
    fifth = len(history) // 5
    goods = {}
    for good, prices in history.price.items():
        price, volume = prices[fifth:], history.volume[good][fifth:]
        supply, demand = history.supply[good][fifth:].sum(), history.demand[good][fifth:].sum()
        goods[good] = GoodHealth(
            price=float(price.mean()),
            deviation=float(price.std() / price.mean()),
            drift=float(price[-fifth:].mean() / price[:fifth].mean() - 1),
            traded=float((volume > 0).mean()),
            volume=float(volume.mean()),
            balance=float(supply / demand) if demand else float("inf"),
            household=float(history.household[good][fifth:].sum() / max(1, volume.sum())),
        )
    roles = {
        role: RoleHealth(
            members=float(census[fifth:].mean()),
            fewest=int(census[fifth:].min()),
            profit=float(history.profit[role][fifth:].mean()),
            bankruptcies=int(history.bankruptcies[role][fifth:].sum()),
        )
        for role, census in history.census.items()
    }
    return Health(goods, roles)


def _against_settings(health: Health, history: History, economy: Economy) -> Health:
    settings, goods = economy.settings, {}
    for name, good in health.goods.items():
        quote = history.quote[name][len(history) // 5 :]
        goods[name] = replace(
            good,
            at_floor=float((quote <= settings.price_floor * (1 + NEAR_LIMIT)).mean()),
            at_ceiling=float((quote >= settings.price_ceiling * (1 - NEAR_LIMIT)).mean()),
        )
    return Health(goods, health.roles, PROFIT_OF_WAGE * settings.wage or PROFIT)


def _against_solution(health: Health, solved: Equilibrium, rounds: int) -> Health:
    traders, goods = sum(role.members for role in health.roles.values()), {}
    for name, good in health.goods.items():
        known, needed = name not in solved.guessed, solved.inputs[name] * traders
        volume = round(solved.volume[name] * traders, 3)  # The solver leaves a trace of any good.
        in_use = known and needed * rounds >= _FEWEST_PURCHASES
        goods[name] = replace(
            good,
            least_traded=min(TRADED, TRADED_A_UNIT * volume),
            cost=(solved.price[name] or None) if known else None,
            bought=good.volume * (1 - good.household) / needed if in_use else None,
        )
    roles = {
        name: replace(role, solved_members=solved.share[name] * traders)
        for name, role in health.roles.items()
    }
    return replace(health, goods=goods, roles=roles)
