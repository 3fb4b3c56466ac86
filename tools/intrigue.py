"""The demo's story for a setting whose rules offer an `intrigue`: a murder, a lie and a feud.

The demo makes three things happen: the plot, the lie, and the questions that lead to the truth.
The rest is the town's own doing, and every line comes from the world. Since the town may spoil the
story, as by bungling the plot, each take is played aside and shown only if it reaches the end.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from folkways.engine import Day, Event, InputError, Person, World
from folkways.tools.narration import heading, names
from folkways.tools.text import counted

CAST = "intrigue(Plotter, Scheme, Victim, Innocent)"
HOUSES = """member(Victim, Ours), leader(Ours, Head), member(Innocent, Theirs),
    (rivals(Ours, Theirs) or rivals(Theirs, Ours))"""
MOST_TAKES = 20
LONGEST_PLOT = 120
DAYS_TO_SPREAD = 2
"""Long enough for the morning's triggers, and for what follows them."""
EVENTS_SHOWN = 12
_UNSURE: dict[object, str] = {None: "has not heard", "nobody": "does not know"}


def offers_intrigue(world: World) -> bool:
    return world.rules.defines("intrigue", 4)


def play_intrigue(out: Console, world: World, seed: int) -> None:
    """Raises `InputError` if nobody fits the parts, or if the town spoils every take."""
    heading(out, f"A town of {len(world.people):,} (seed {seed})")
    out.print(_powers(world))
    for _ in range(MOST_TAKES):
        start = world.checkpoint()
        try:
            script = _Take(world).play()
        except _Spoilt as spoilt:
            world.rollback(start)
            out.print(f"(A take begun on day {world.day} is rewound: {spoilt}.)", style="dim")
            world.tick()
        else:
            for part in script:
                out.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
            return
        finally:
            world.release(start)
    raise InputError(f"the town spoilt the story {MOST_TAKES} times; try another --seed")


class _Spoilt(Exception):
    """The town did something that leaves the story no way on."""


@dataclass(slots=True)
class _Stretch:
    """Some days on end."""

    days: list[Day] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [event for day in self.days for event in day.events]


class _Take:
    """One attempt at the story, which changes the world and gives what there is to show."""

    def __init__(self, world: World) -> None:
        rows = world.query(f"{CAST}, {HOUSES}")
        if not rows:
            raise InputError(f"nobody in this town fits the story: `{CAST}` has no answer")
        cast = min(rows, key=lambda row: (row.Plotter.id, row.Victim.id, row.Innocent.id))
        self._world, self._script = world, list[RenderableType]()
        self._plotter, self._victim, self._innocent = cast.Plotter, cast.Victim, cast.Innocent
        self._scheme, self._head, self._houses = cast.Scheme, cast.Head, (cast.Ours, cast.Theirs)
        kin = self._people("close_kin(P, V), adult(P), not player(P)", V=self._victim)
        self._family = [each for each in kin if each is not self._plotter]

    def play(self) -> list[RenderableType]:
        deed, peace = self._murder()
        self._lie(deed)
        feud = self._feud(deed, len(peace.days))
        self._truth(deed)
        after = self._aftermath(deed, len(peace.days))
        self._cost({"Before the lie": peace, "At feud": feud, "After the truth": after})
        return self._script

    # ---- The scenes.

    def _murder(self) -> tuple[int, _Stretch]:
        world, plotter, victim = self._world, self._plotter, self._victim
        self._heading(f"{plotter} plots a {self._scheme}")
        self._script.append(Text(f"?- {CAST}", style="cyan"))
        cast = {"Plotter": plotter, "Victim": victim, "Innocent": self._innocent}
        self._say(f"{world.why(CAST, Scheme=self._scheme, **cast).tooltip()}")
        plot = world.act("plot", plotter, victim, scheme=self._scheme).event
        days = self._run(LONGEST_PLOT, lambda: not world.query("scheming(_, E, _)", E=plot.id))
        steps = [each for each in days.events if each.detail("plot") == plot.id]
        _need(not victim.alive and bool(steps), "the plot comes to nothing")
        deed = steps[-1]
        _need(deed.target is victim and bool(world.query("was_secret(E)", E=deed.id)), "it is seen")
        table = _table("Day", "Who", "Does", "To", "Who knows")
        for each in (plot, *steps):
            knowing = self._people("believes(P, E, A)", E=each.id, A=plotter)
            table.add_row(*_cells(each), names(knowing))
        self._script.append(table)
        days.days += self._run(1).days
        _need(self._blamed(self._head, deed.id) is not plotter, f"{self._head} knows at once")
        self._say(f"{victim} is dead. This is what the family make of it.")
        self._show_minds(deed.id)
        return deed.id, days

    def _lie(self, deed: int) -> None:
        world, head, innocent = self._world, self._head, self._innocent
        self._heading(f"{self._plotter} tells them that it was {innocent}")
        for listener in self._family:
            self._act("tell", self._plotter, listener, about=deed, blaming=innocent)
        _need(self._blamed(head, deed) is innocent, f"{head} does not believe the lie")
        self._show_minds(deed)
        worst = min(world.opinion(head, innocent).history, key=lambda each: each.delta)
        self._say(f'{head} says to {innocent}: "{worst.says}" ({worst.delta:+g}: {worst.reason})')
        self._why(f"Why does {head} believe it?", "believes(P, E, C)", P=head, E=deed, C=innocent)

    def _feud(self, deed: int, length: int) -> _Stretch:
        world, (ours, theirs) = self._world, self._houses
        self._heading(f"the feud between {ours} and {theirs}")
        before = len(self._refusals())
        opening = self._run(DAYS_TO_SPREAD)
        feud = self._run(length)
        _need(self._blamed(self._head, deed) is self._innocent, "the truth is out too soon")
        refusals = self._refusals()
        _need(len(refusals) > before, "no feud comes of it")
        self._show_events([*opening.events, *feud.events], deed)
        self._say(self._belief_count(deed))
        self._say(
            f"Across the two houses, {counted(len(refusals), 'pair')} will not trade. "
            f"Before the lie it was {before:,}."
        )
        one, other = min(
            refusals, key=lambda pair: (world.opinion(*pair).known, pair[0].id, pair[1].id)
        )
        self._why(f"Why does {one} refuse {other}?", "refuses(A, B)", A=one, B=other)
        return feud

    def _truth(self, deed: int) -> None:
        """The head questions those who were there, the plotter last, who in the end confesses."""
        head, plotter = self._head, self._plotter
        self._heading("the truth comes out")
        present = self._people("#held(believes(P, E, _), E, _), not player(P)", E=deed)
        for asked in sorted(present, key=lambda each: each is plotter):
            self._act("investigate", head, asked, about=deed)
            blamed = self._blamed(head, deed)
            verb = "still blames" if blamed is self._innocent else "now blames"
            self._say(f"{head} questions {asked}, and {verb} {blamed}.")
            if blamed is plotter:
                return
        self._act("confess", plotter, head, about=deed)
        self._say(f"{plotter} confesses, and {head} now blames {self._blamed(head, deed)}.")

    def _aftermath(self, deed: int, length: int) -> _Stretch:
        opening = self._run(DAYS_TO_SPREAD)
        after = self._run(length)
        _need(self._blamed(self._head, deed) is self._plotter, "the truth is not believed")
        self._show_events([*opening.events, *after.events], deed)
        self._say(self._belief_count(deed))
        self._show_minds(deed)
        return after

    def _cost(self, stretches: dict[str, _Stretch]) -> None:
        """The houses are counted as they are at the end, so that each row is of the same people."""
        ours, theirs = (set(self._people("member(P, F)", F=each)) for each in self._houses)
        self._heading("what the feud cost")
        table = _table("Trades", "Days", "Between the houses", "Worth", "In all the town")
        for label, stretch in stretches.items():
            trades = [each for day in stretch.days for each in day.trades]
            across = [
                t for t in trades if {t.buyer, t.seller} & ours and {t.buyer, t.seller} & theirs
            ]
            worth = sum(each.quantity * each.price for each in across)
            days = f"{stretch.days[0].day} to {stretch.days[-1].day}"
            table.add_row(label, days, f"{len(across):,}", f"{worth:,.2f}", f"{len(trades):,}")
        self._script.append(table)

    # ---- Asking the world, and moving it on.

    def _people(self, goal: str, **given: object) -> list[Person]:
        """The living who answer for `P`, by id."""
        rows = self._world.query(f"{goal}, person(P)", **given)
        return sorted({row.P for row in rows}, key=lambda each: each.id)

    def _blamed(self, person: Person, deed: int) -> Person | str | None:
        """`nobody` if they know only of the deed, and None if not even that."""
        rows = self._world.query("believes(P, E, Culprit)", P=person, E=deed)
        return rows[0].Culprit if rows else None

    def _refusals(self) -> list[tuple[Person, Person]]:
        ours, theirs = self._houses
        goal = "member(A, Ours), member(B, Theirs), refuses(A, B)"
        return [(row.A, row.B) for row in self._world.query(goal, Ours=ours, Theirs=theirs)]

    def _act(self, action: str, actor: Person, target: Person, **details: Person | int) -> None:
        for each in (actor, target):
            _need(bool(self._world.query("person(P)", P=each)), f"{each} is gone too soon")
        self._world.act(action, actor, target, **details)

    def _run(self, most: int, until: Callable[[], bool] = lambda: False) -> _Stretch:
        stretch = _Stretch()
        while len(stretch.days) < most and not until():
            stretch.days.append(self._world.tick())
        return stretch

    # ---- What is shown.

    def _heading(self, text: str) -> None:
        self._script.append(Text(f"\nDay {self._world.day}: {text}", style="bold underline"))

    def _say(self, text: str) -> None:
        self._script.append(Text(text))

    def _why(self, question: str, goal: str, **given: object) -> None:
        self._script.append(Text(f"\n{question}", style="bold"))
        self._script.append(Text(str(self._world.why(goal, **given)), no_wrap=True))

    def _belief_count(self, deed: int) -> str:
        wrong, right = (
            len(self._people("believes(P, E, C), P != C", E=deed, C=each))
            for each in (self._innocent, self._plotter)
        )
        return (
            f"Those who blame {self._innocent}: {wrong}. Those who blame {self._plotter}: {right}."
        )

    def _show_minds(self, deed: int) -> None:
        suspects = (self._plotter, self._innocent)
        table = _table("Who", "Blames", *(f"Regard for {each.given}" for each in suspects))
        for person in (each for each in self._family if each.alive):
            blamed = self._blamed(person, deed)
            words = _UNSURE.get(blamed, str(blamed))
            regard = (f"{self._world.opinion(person, each).valence:+g}" for each in suspects)
            table.add_row(person.name, words, *regard)
        self._script.append(table)

    def _show_events(self, events: Iterable[Event], deed: int) -> None:
        """Those about the deed, and blows among the cast. The first of each action has priority."""
        blows = {row.A for row in self._world.query("violent(A)")}
        cast = {self._plotter, self._innocent, *self._family}
        bearing = [
            each
            for each in events
            if each.detail("about") == deed
            or (each.action in blows and {each.actor, each.target} <= cast)
        ]
        firsts = {each.action: each.id for each in reversed(bearing)}
        chosen = [e for e in bearing if e.id in firsts.values()]
        chosen += [e for e in bearing if e.action in blows and e not in chosen]
        shown = sorted(chosen[:EVENTS_SHOWN], key=lambda each: each.id)
        table = _table("Day", "Who", "Does", "To", "")
        for each in shown:
            blamed, verdict = each.detail("blaming"), each.detail("verdict", "")
            note = f"blames {blamed.given}" if isinstance(blamed, Person) else verdict
            table.add_row(*_cells(each), note.replace("_", " "))
        if len(bearing) > len(shown):
            table.add_row("", f"and {len(bearing) - len(shown)} more", style="dim")
        self._say("The town goes on by itself:")
        self._script.append(table)


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _Spoilt(otherwise)


def _powers(world: World) -> Table:
    table = _table("Faction", "Head", "Members")
    for faction in sorted(row.F for row in world.query("faction(F)")):
        heads = [row.P for row in world.query("leader(F, P)", F=faction)]
        table.add_row(faction, names(heads), str(len(world.query("member(P, F)", F=faction))))
    return table


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False)


def _cells(event: Event) -> tuple[str, str, str, str]:
    action = event.action.replace("_", " ")
    return str(event.day), str(event.actor or ""), action, str(event.target or "")
