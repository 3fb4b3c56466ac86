"""What an event pays, and what becomes of the purse, stock and trade of someone who goes."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from folkways.engine.acts.effects import ChangeRole, Effect, Give, Pay, StartRow
from folkways.engine.logic import Rulebook
from folkways.engine.logic.link import APART
from folkways.engine.questions import Question, Row
from folkways.engine.state.contributions import Source
from folkways.engine.state.events import Event
from folkways.engine.state.holdings import Holdings
from folkways.engine.state.person import Person
from folkways.engine.state.store import State

Payment = tuple[Person, Person, int]
"""The payer, the payee, and the hundredths that are asked."""
PAID, PAID_DAYS = "paid" + APART, 90
"""The table of `<core/payments>`, and how long it keeps a row."""


@dataclass(frozen=True, slots=True)
class Will:
    """Whom the rules name to share someone's estate, and to take over their trade."""

    owner: Person
    heirs: list[Person]
    successors: list[Person]


class Estates:
    """A trade can be inherited, and so can the posts in `businesses`: a shop's, or the tavern's.

    `can_work(person, day)` says whether someone is of an age to take one over.
    """

    def __init__(
        self,
        state: State,
        holdings: Holdings,
        book: Rulebook,
        can_work: Callable[[Person, int], bool],
        businesses: Collection[str],
    ) -> None:
        self._state, self._holdings, self._can_work = state, holdings, can_work
        self._trades = frozenset(holdings.market.economy.roles)
        self._inheritable = self._trades | {*businesses}
        self.pays = Question(book, "pays")
        self._heir = Question(book, "heir")
        self._successor = Question(book, "successor")

    def payments(self, rows: list[Row]) -> list[Payment]:
        """What these answers to `pays` would have an event pay, in a fixed order."""
        slots, holders = self._holdings.slots, self._holdings.holders
        due = sorted(
            (slots[row[1]], slots[row[2]], round(self.pays.number(row, 3) * 100))
            for row in rows
            if row[1] in slots and row[2] in slots and row[1] is not row[2]
        )
        return [(holders[payer], holders[payee], amount) for payer, payee, amount in due]

    def settle(
        self, event: Event | None, payments: Sequence[Payment], wills: Sequence[Will]
    ) -> list[Effect]:
        """The payments, as far as each purse allows, and then the estates. This asks no rule."""
        effects: list[Effect] = []
        gained, moved = Counter[Person](), Counter[tuple[Person, Person]]()
        for payer, payee, amount in payments:
            if paid := min(amount, self._holdings.cash(payer) + gained[payer]):
                effects.append(Pay(payer, payee, paid))
                gained.update({payer: -paid, payee: paid})
            moved[payer, payee] += paid
        if event and PAID in self._state.facts.tables:
            source, until = Source(event.day, event.id, event.action), event.day + PAID_DAYS
            for pair, paid in moved.items():
                row = (event.id, *pair, paid / 100 if paid % 100 else paid // 100)
                effects.append(StartRow(PAID, row, source, until))
        roles: dict[Person, str] = {}
        for will in wills:
            effects += self.share_out(will, gained[will.owner], roles)
        return effects

    def will(self, owner: Person, dying: Sequence[Person]) -> Will:
        """Asks the rules. Those `dying` or leaving with the owner inherit nothing."""

        def among_living(question: Question) -> list[Person]:
            found = {row[0] for row in question.ask(owner)} - {owner, *dying}
            return sorted(filter(self._holdings.slots.__contains__, found), key=lambda p: p.id)

        players = self._state.people.players
        successors = [each for each in among_living(self._successor) if each not in players]
        return Will(owner, among_living(self._heir), successors)

    def share_out(
        self, will: Will, gained: int = 0, roles: dict[Person, str] | None = None
    ) -> list[Effect]:
        """The effects that empty a dying owner's slot. This asks no rule, so it cannot fail.

        Earlier effects that are not yet applied have `gained` the owner cash, and given others
        `roles`, to which this adds.
        """
        owner, heirs, holdings = will.owner, will.heirs, self._holdings
        effects = self.hand_over(will, roles)
        handed = {each.good for each in effects if isinstance(each, Give)}
        cash = holdings.cash(owner) + gained
        if not heirs:
            return effects + [Pay(owner, None, cash)] * (cash > 0)
        effects += [Pay(owner, heir, share) for heir, share in _shares(cash, heirs)]
        for good in holdings.market.economy.goods:
            shares = _shares(0 if good in handed else holdings.stock(owner, good), heirs)
            effects += [Give(owner, heir, good, share) for heir, share in shares]
        return effects

    def hand_over(self, will: Will, roles: dict[Person, str] | None = None) -> list[Effect]:
        """The effects that pass a trade and its stock to a successor, at death or retirement.

        It goes to the first who is of working age and holds no other post, nor a role that a
        rule gave them.
        """
        owner, holdings, roles = will.owner, self._holdings, {} if roles is None else roles
        economy = holdings.market.economy

        def is_free(person: Person) -> bool:
            role = roles.get(person, person.role)
            movable = (role is None or role in self._trades) and not holdings.held_role(person)
            return movable and self._can_work(person, self._state.day)

        heir = next(filter(is_free, will.successors), None)
        if heir is None or owner.role is None or owner.role not in self._inheritable:
            return []
        effects: list[Effect] = []
        if roles.get(heir, heir.role) != owner.role:
            effects.append(ChangeRole(heir, owner.role))
            roles[heir] = owner.role
        stock = {good: holdings.stock(owner, good) for good in economy.goods}
        return effects + [Give(owner, heir, good, held) for good, held in stock.items() if held]


def _shares(whole: int, heirs: Sequence[Person]) -> list[tuple[Person, int]]:
    """Equal shares, the odd units going to the first heirs. A share of nothing is left out."""
    each, odd = divmod(whole, len(heirs))
    return [(heir, each + (place < odd)) for place, heir in enumerate(heirs) if each or place < odd]
