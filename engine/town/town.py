"""What every system of a town works with."""

from folkways.engine.parts import Parts


class Town:
    """A society's parts, with the holdings and the market that only a town has."""

    def __init__(self, parts: Parts) -> None:
        assert parts.state.holdings
        self.parts = parts
        self.state, self.book, self.news = parts.state, parts.book, parts.news
        self.holdings = parts.state.holdings
        self.market = self.holdings.market
