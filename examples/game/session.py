"""The game's state: one world, the street that shows part of it, and the menu that is open."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path

from folkways.engine import Day, Event, FolkwaysError, InputError, Person, World, manage_collector
from folkways.worldgen import load_world

from . import choices, knowledge, quests
from .street import EXCHANGE, Street

BUDGET_MS = 2
SECONDS_A_DAY = 8
JOURNAL, SECRETS = "Quests", "What you know"


class Session:
    def __init__(self, world: World, save_file: Path) -> None:
        self.save_file = save_file
        self.log: deque[str] = deque(maxlen=4)
        self._enter(world)
        self.log.append("Liquor is sold only on trust. Win some, and mind whose family you cross.")

    def _enter(self, world: World) -> None:
        """The loading screen's work, so that no frame waits on a compiler or the collector."""
        world.warm_up()
        world.subscribe("event", self._hear)
        self.world = world
        self.street = Street(world)
        self.orders = [each.id for each in world.orders(world.player)]
        self.daylight = 1.0
        self.close_menu()
        self._tell_rules_who_is_where()
        self.quests, self.secrets = quests.statuses(world), knowledge.secrets(world)
        choices.warm_up(world, list(self.street.places))
        quests.warm_up(world)
        manage_collector()

    def update(self, seconds: float) -> None:
        """One frame. The clock stops in a menu, but a day that has begun goes on to its end."""
        if not self.menu:
            self.daylight -= seconds / SECONDS_A_DAY
        if self.daylight <= 0 or self.world.paused:
            self.daylight = 1.0
            day = self.world.tick(budget_ms=BUDGET_MS)
            if day.done:
                self._end_of(day)

    def wait(self) -> None:
        self.daylight = 0

    def open_menu(self, partner: object, trading: bool = False) -> None:
        self.partner, self.trading, self.cursor = partner, trading, 0
        self._refresh()

    def close_menu(self) -> None:
        self.partner, self.trading, self.menu, self.cursor = None, False, [], 0

    def back(self) -> None:
        if self.trading:
            self.open_menu(self.partner)
        else:
            self.close_menu()

    @property
    def choice(self) -> choices.Choice | None:
        return self.menu[self.cursor] if self.menu else None

    def confirm(self) -> None:
        if self.choice.do is None:
            return
        try:
            if message := self.choice.do():
                self.log.append(message)
        except InputError as error:  # Nothing has changed.
            self.log.append(str(error))
        self._refresh()

    def save(self) -> None:
        try:
            self.world.save(self.save_file)
            self.log.append(f"Saved day {self.world.day} to {self.save_file.name}.")
        except FolkwaysError as error:
            self.log.append(str(error))

    def load(self) -> None:
        try:
            world = load_world(self.save_file)
            world.facts.replace("watching", [])  # Refuses a town that lacks the game's own rules.
        except FolkwaysError as error:
            self.log.append(str(error))
            return
        standing = self.street.player
        self._enter(world)
        self.street.player = standing
        self.log.clear()
        self.log.append(f"Loaded day {world.day}.")

    def _refresh(self) -> None:
        world, partner = self.world, self.partner
        self._tell_rules_who_is_where()
        self._follow_secrets()
        self._follow_quests()
        shop = next((each for each in world.shops if each.keeper is partner), None)
        if partner is EXCHANGE:
            self.menu = choices.at_exchange(world, self.orders.append)
        elif partner is JOURNAL:
            self.menu = self._journal(self.quests) or [_nothing("Nobody asks anything of you")]
        elif partner is SECRETS:
            self.menu = self.secrets or [_nothing("You know no secrets")]
        elif partner is None or not partner.alive:
            self.close_menu()
        elif shop and self.trading:
            self.menu = choices.at_counter(world, shop)
        else:
            self.trading = False
            self.menu = choices.with_person(world, partner) + self._quest_choices(partner)
            if shop:
                browse = choices.Choice("Trade", ", ".join(shop.goods), do=self._browse)
                self.menu.insert(0, browse)
        self.cursor = min(self.cursor, max(len(self.menu) - 1, 0))

    def _tell_rules_who_is_where(self) -> None:
        self.world.facts.replace("on_street", [(each,) for each in self.street.places])
        self.world.facts.replace("watching", [(each,) for each in self.street.watchers()])

    def _follow_secrets(self) -> None:
        before, self.secrets = self.secrets, knowledge.secrets(self.world)
        self.log.extend(f"{e.label}. {e.lines[0]}" for e in self.secrets if e not in before)

    def _follow_quests(self) -> None:
        before, self.quests = self.quests, quests.statuses(self.world)
        for quest, status in self.quests.items():
            if status not in (quests.OFFERED, before.get(quest)):
                self.log.append(quests.ending(self.world, quest, status))

    def _journal(self, listed: Iterable[quests.Quest]) -> list[choices.Choice]:
        return [quests.entry(self.world, q, self.quests[q], self._send_for) for q in listed]

    def _quest_choices(self, them: Person) -> list[choices.Choice]:
        """What they ask, and what can be done with them towards a promise."""
        places = self.street.places
        others = [each for each in places if each is not them]
        nearest = min(others, key=lambda each: places[each].distance_to(self.street.player))
        offers = [q for q, now in self.quests.items() if now == quests.OFFERED and q.asker is them]
        return self._journal(offers) + [
            choices.attempt(self.world, them, *step)
            for quest, status in self.quests.items()
            if status == quests.OPEN
            for step in quests.steps(self.world, quest, them, scapegoat=nearest)
        ]

    def _send_for(self, person: Person) -> str:
        if not self.world.query("person(P)", P=person):
            return f"{person} cannot come."
        self.street.invite(person, self.world.day)
        self.close_menu()
        return f"{person} is in the street."

    def _browse(self) -> None:
        self.open_menu(self.partner, trading=True)

    def _end_of(self, day: Day) -> None:
        # An order placed after today's market met is still open, and waits for tomorrow's.
        waiting = [each.id for each in self.world.orders(self.world.player)]
        for order in self.orders:
            if order not in waiting:
                result = self.world.order_result(order)
                self.log.append(f"Day {day.day}: {result.summary}")
                for each in result.obstacles[:1]:
                    why = each.reason.partition("\n")[0]
                    self.log.append(f"{each.person} offered ${each.price:.2f}. {why}")
        self.orders[:] = waiting
        self.log.extend(f"{each} has died." for each in day.deaths if each in self.street.places)
        self.street.follow(self.world)
        self._refresh()

    def _hear(self, event: Event) -> None:
        self.log.extend(knowledge.news(self.world, event))


def _nothing(label: str) -> choices.Choice:
    return choices.Choice(label, "")
