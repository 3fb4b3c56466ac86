"""What the intrigue demo shows. It is kept as a list, since a take may yet be thrown away."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from folkways.engine import Day, Event, Person, World
from folkways.tools.narration import names
from folkways.tools.text import counted

EVENTS_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some days on end, and the members of each of the two houses when they were over."""

    days: Sequence[Day]
    ours: frozenset[Person]
    theirs: frozenset[Person]


class Script:
    """Each method reads the world as it is now, and adds a part to show later."""

    def __init__(self, world: World) -> None:
        self._world, self._parts = world, list[RenderableType]()

    def show(self, out: Console) -> None:
        for part in self._parts:
            out.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))

    def heading(self, text: str, day: int | None = None) -> None:
        day = self._world.day if day is None else day
        self._parts.append(Text(f"\nDay {day}: {text}", style="bold underline"))

    def say(self, text: str, style: str = "") -> None:
        self._parts.append(Text(text, style=style))

    def why(self, question: str, goal: str, **given: object) -> None:
        self.say(f"\n{question}", "bold")
        self._parts.append(Text(str(self._world.why(goal, **given)), no_wrap=True))

    def powers(self) -> None:
        world, table = self._world, self._table("Faction", "Head", "Members")
        for faction in sorted(row.F for row in world.query("faction(F)")):
            heads = [row.P for row in world.query("leader(F, P)", F=faction)]
            table.add_row(faction, names(heads), str(len(world.query("member(P, F)", F=faction))))

    def steps(self, events: Iterable[Event]) -> None:
        table = self._table("Day", "Who", "Does", "To", "Who else knows")
        for each in events:
            knowing = living(self._world, "believes(P, E, A), P != A", E=each.id, A=each.actor)
            table.add_row(*_cells(each), names(knowing))

    def minds(self, people: Iterable[Person], deed: int, suspects: Sequence[Person]) -> None:
        """Whom each blames, and for anyone who is not one of the suspects, why."""
        table = self._table("Who", "Blames", *(f"Regard for {each.given}" for each in suspects))
        unsure: dict[object, str] = {None: "has not heard", "nobody": "does not know"}
        others = dict[Person, Person]()
        for person in (each for each in people if each.alive):
            culprit = blamed(self._world, person, deed)
            regard = (f"{self._world.opinion(person, each).valence:+g}" for each in suspects)
            table.add_row(person.name, unsure.get(culprit, str(culprit)), *regard)
            if isinstance(culprit, Person) and culprit not in suspects:
                others.setdefault(culprit, person)
        for other, person in others.items():
            question = f"Why does {person} blame {other}?"
            self.why(question, "believes(P, E, C)", P=person, E=deed, C=other)

    def believers(self, deed: int, suspects: Iterable[Person]) -> None:
        goal = "believes(P, E, C), P != C"
        counts = {each: len(living(self._world, goal, E=deed, C=each)) for each in suspects}
        self.say(" ".join(f"Those who blame {each}: {n}." for each, n in counts.items()))

    def events(self, lead: str, days: Iterable[Day], deed: int, cast: set[Person]) -> None:
        """Events about the deed, and blows and expulsions among the cast.

        Where there are too many, the first of each action is kept, and then those among the cast.
        """
        harsh = {row.A for row in self._world.query("violent(A)")} | {"expel"}
        bearing = [
            each
            for day in days
            for each in day.events
            if each.detail("about") == deed
            or (each.action in harsh and {each.actor, each.target} <= cast)
        ]
        if not bearing:
            return
        firsts = {each.action: each.id for each in reversed(bearing)}.values()
        by_interest = sorted(bearing, key=lambda e: (e.id not in firsts, e.target not in cast))
        self.say(lead)
        table = self._event_table(by_interest[:EVENTS_SHOWN])
        if len(bearing) > EVENTS_SHOWN:
            table.add_row("", f"and {len(bearing) - EVENTS_SHOWN} more", style="dim")

    def fate(self, culprit: Person, days: Iterable[Day], deed: int) -> None:
        """What the law has done with the culprit in these days, and where that leaves them."""
        case = [each for day in days for each in day.events if _in_the_case(each, culprit, deed)]
        if case:
            self._event_table(case)
        self.say(f"{culprit} {self._lot(culprit)}.")

    def _lot(self, person: Person) -> str:
        world = self._world
        if not living(world, "P = Who", Who=person):
            return "has left town" if world.query("left_town(P, _)", P=person) else "is dead"
        if not has_law(world):
            return "is at large"
        if terms := world.query("#held(jailed(P), _, Days)", P=person):
            left = terms[0].Days
            term = "for life" if left == "forever" else f"with {counted(left, 'day')} to serve"
            return f"is in jail, {term}"
        if bought := living(world, "#held(paid_off(P, Who, _), _, _)", Who=person):
            return f"is at large, and {names(bought)} took a bribe"
        return "is at large"

    def trade(self, stretches: dict[str, Stretch]) -> None:
        """Counts only those who were members throughout, so that each row is of the same people."""
        ours = frozenset.intersection(*(each.ours for each in stretches.values()))
        theirs = frozenset.intersection(*(each.theirs for each in stretches.values()))
        table = self._table("Trades a day", "Days", "Between the houses", "Worth", "In the town")
        for label, stretch in stretches.items():
            days = stretch.days
            trades = [each for day in days for each in day.trades]
            across = [
                t for t in trades if {t.buyer, t.seller} & ours and {t.buyer, t.seller} & theirs
            ]
            worth = sum(each.quantity * each.price for each in across)
            table.add_row(
                label,
                f"{days[0].day} to {days[-1].day}",
                f"{len(across) / len(days):,.1f}",
                f"{worth / len(days):,.2f}",
                f"{len(trades) / len(days):,.0f}",
            )

    def _event_table(self, events: Iterable[Event]) -> Table:
        table = self._table("Day", "Who", "Does", "To", "")
        for each in sorted(events, key=lambda each: each.id):
            culprit, verdict = each.detail("blaming"), each.detail("verdict", "")
            note = f"blames {culprit.given}" if isinstance(culprit, Person) else verdict
            table.add_row(*_cells(each), note.replace("_", " "))
        return table

    def _table(self, *headings: str) -> Table:
        table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False)
        self._parts.append(table)
        return table


def living(world: World, goal: str, **given: object) -> list[Person]:
    """The living who answer for `P`, by id."""
    rows = world.query(f"{goal}, person(P)", **given)
    return sorted({row.P for row in rows}, key=lambda each: each.id)


def blamed(world: World, person: Person, deed: int) -> Person | str | None:
    """Whom they blame: `nobody` if they know only of the deed, and None if not even that."""
    rows = world.query("believes(P, E, Culprit)", P=person, E=deed)
    return rows[0].Culprit if rows else None


def has_law(world: World) -> bool:
    return world.rules.defines("awaiting_trial", 2)


def _in_the_case(event: Event, culprit: Person, deed: int) -> bool:
    match event.action:
        case "report":
            return event.detail("about") == deed and event.detail("blaming") is culprit
        case "arrest" | "trial" | "release":
            return event.target is culprit
        case "bribe" | "death":
            return culprit in (event.actor, event.detail("on_behalf_of"))
        case _:
            return False


def _cells(event: Event) -> tuple[str, str, str, str]:
    action = event.action.replace("_", " ")
    return str(event.day), str(event.actor or ""), action, str(event.target or "")
