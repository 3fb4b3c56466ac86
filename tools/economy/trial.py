"""A run of an economy alone, described so that it can be repeated with something changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from folkways.engine.market import Economy, Market, Production
from folkways.engine.market.history import most_rounds
from folkways.tools.economy.health import Health, assess

TRADERS = 500
ROUNDS = 10_000


@dataclass(frozen=True, slots=True)
class Trial:
    economy: Economy
    traders: int = TRADERS
    rounds: int = ROUNDS
    seeds: tuple[int, ...] = (0,)
    production: Mapping[str, Production] = field(default_factory=dict)

    @property
    def updates(self) -> int:
        """The least work that `health` does, in rounds of one trader."""
        return self.traders * self.rounds * self._majority

    @property
    def fits(self) -> bool:
        """Whether a history can be this long."""
        return self.rounds <= most_rounds(self.economy)

    def health(self) -> Health:
        """That of the first seed among those whose verdict, healthy or not, has the majority."""
        sides: dict[bool, list[Health]] = {True: [], False: []}
        for seed in self.seeds:
            market = Market(self.economy, self.traders, seed, production=self.production, window=1)
            health = assess(market.run(self.rounds), self.economy)
            side = sides[not health.missed()]
            side.append(health)
            if len(side) == self._majority:
                return side[0]
        return sides[False][0]

    @property
    def _majority(self) -> int:
        return len(self.seeds) // 2 + 1
