"""The demo's story for a setting whose rules offer an `intrigue`: a murder, a lie and a feud.

The demo makes the plot and the lie happen, and the questions that lead to the truth if the town
has not got there first. The rest is the town's own doing, and every line comes from the world.
Since the town may spoil the story, as by bungling the plot, each take is played aside and shown
only if it reaches the end.
"""

from collections.abc import Callable
from typing import Any

from rich.console import Console

from folkways.engine import Day, InputError, Person, World
from folkways.tools.intrigue_script import Script, Stretch, blamed, has_law, living
from folkways.tools.narration import heading
from folkways.tools.text import counted

CAST = "intrigue(Plotter, Scheme, Victim, Innocent)"
HOUSES = """member(Victim, Ours), leader(Ours, Head), member(Innocent, Theirs),
    (rivals(Ours, Theirs) or rivals(Theirs, Ours))"""
MOST_TAKES = 20
LONGEST_WAIT = 120
"""For a plot to run its course, or an earlier feud, or the case against the plotter."""
DAYS_TO_SPREAD = 2
"""Long enough for the morning's triggers, and for what follows them."""
DAYS_WATCHED = 15
"""Of the feud, unless the truth cuts it short, and of what comes after."""
SHORTEST_FEUD = 4


def offers_intrigue(world: World) -> bool:
    return world.rules.defines("intrigue", 4)


def play_intrigue(out: Console, world: World, seed: int) -> None:
    """Raises `InputError` if nobody fits the parts, or if the town spoils every take."""
    _cast(world)
    heading(out, f"A town of {len(world.people):,} (seed {seed})")
    opening = Script(world)
    opening.powers()
    opening.show(out)
    for number in range(1, MOST_TAKES + 1):
        _Take(world).await_peace()
        start = world.checkpoint()
        try:
            script = _Take(world).play()
        except _Spoilt as spoilt:
            world.rollback(start)
            out.print(f"(A take begun on day {world.day} is rewound: {spoilt}.)", style="dim")
            world.advance(days=number)
        else:
            script.show(out)
            return
        finally:
            world.release(start)
    raise InputError(f"the town spoilt the story {MOST_TAKES} times; try another --seed")


def _cast(world: World) -> Any:
    rows = world.query(f"{CAST}, {HOUSES}")
    if not rows:
        raise InputError(
            f"nobody in this town fits the story: `{CAST}` has no answer on day {world.day}"
        )
    return min(rows, key=lambda row: (row.Plotter.id, row.Victim.id, row.Innocent.id))


class _Spoilt(Exception):
    """The town did something that leaves the story no way on."""


class _Take:
    """One attempt at the story, which changes the world and gives what there is to show."""

    def __init__(self, world: World) -> None:
        cast = _cast(world)
        self._world, self._script = world, Script(world)
        self._plotter, self._victim, self._innocent = cast.Plotter, cast.Victim, cast.Innocent
        self._scheme, self._head, self._houses = cast.Scheme, cast.Head, (cast.Ours, cast.Theirs)
        kin = living(world, "close_kin(P, V), adult(P), not player(P)", V=self._victim)
        self._family = [each for each in dict.fromkeys((self._head, *kin)) if each != self._plotter]
        self._suspects = (self._plotter, self._innocent)
        self._days = list[Day]()

    def await_peace(self) -> None:
        self._run(LONGEST_WAIT, lambda: not self._at_feud())

    def play(self) -> Script:
        deed, peace = self._murder()
        _need(not self._at_feud(), "the houses are at feud already")
        refusals = len(self._refusals())
        self._lie(deed)
        grudge = self._regard_for_innocent()
        feud = self._feud(deed, refusals)
        self._truth(deed, by_itself=len(feud.days) < DAYS_WATCHED)
        after = self._aftermath(deed)
        _need(self._regard_for_innocent() > grudge, f"{self._innocent} earns the grudge after all")
        self._fate(deed, since=peace.days[-1].day)
        self._script.heading("what the feud cost")
        self._script.trade({"Before the lie": peace, "At feud": feud, "After the truth": after})
        return self._script

    # ---- The scenes.

    def _murder(self) -> tuple[int, Stretch]:
        world, script, plotter, victim = self._world, self._script, self._plotter, self._victim
        script.heading(f"{plotter} plots a {self._scheme}")
        script.say(f"?- {CAST}", "cyan")
        cast = {"Plotter": plotter, "Victim": victim, "Innocent": self._innocent}
        script.say(f"{world.why(CAST, Scheme=self._scheme, **cast).tooltip()}")
        plot = world.act("plot", plotter, victim, scheme=self._scheme).event
        days = self._run(LONGEST_WAIT, lambda: not world.query("scheming(_, E, _)", E=plot.id))
        steps = [each for day in days for each in day.events if each.detail("plot") == plot.id]
        _need(bool(steps) and steps[-1].target is victim, "the plot comes to nothing")
        _need(not victim.alive, f"{victim} survives")
        deed = steps[-1].id
        _need(bool(world.query("was_secret(E)", E=deed)), "it is done in the open")
        script.steps([plot, *steps])
        days += self._run(1)
        _need(not self._family_knows(deed), "the family know at once")
        suspect = self._blamed(self._head, deed)
        _need(not isinstance(suspect, Person), f"{self._head} blames {suspect} before the lie")
        script.say(f"{victim} is dead. This is what the family make of it.")
        script.minds(self._family, deed, self._suspects)
        return deed, self._stretch(days)

    def _lie(self, deed: int) -> None:
        script, head, innocent = self._script, self._head, self._innocent
        script.heading(f"{self._plotter} tells them that it was {innocent}")
        for listener in self._family:
            self._act("tell", self._plotter, listener, about=deed, blaming=innocent)
        _need(not self._lie_fails(deed), f"{head} does not believe the lie")
        script.minds(self._family, deed, self._suspects)
        felt = [each for each in self._world.opinion(head, innocent).history if each.says]
        if felt:
            worst = min(felt, key=lambda each: each.delta)
            script.say(
                f'{head} says to {innocent}: "{worst.says}" ({worst.delta:+g}: {worst.reason})'
            )
        script.why(f"Why does {head} believe it?", "believes(P, E, C)", P=head, E=deed, C=innocent)

    def _feud(self, deed: int, before: int) -> Stretch:
        """Stops on the eve of the day when the lie would fail, if that comes soon."""
        world, script, (ours, theirs) = self._world, self._script, self._houses
        opening, days, began = list[Day](), list[Day](), None
        while len(days) < DAYS_WATCHED:
            if began is None and self._at_feud():
                began = world.day
            if len(opening) < DAYS_TO_SPREAD:
                opening += self._run(1)
            elif day := self._day_of_the_lie(deed):
                days.append(day)
            else:
                break
        _need(len(days) >= SHORTEST_FEUD, "the truth is out too soon")
        _need(self._at_feud(), "no feud comes of it")
        script.heading(f"the feud between {ours} and {theirs}", began)
        refusals = self._refusals()
        self._show_events("The town goes on by itself:", opening + days, deed)
        script.believers(deed, reversed(self._suspects))
        script.say(
            f"Across the two houses, {counted(len(refusals), 'pair')} will not trade. "
            f"Before the lie it was {before:,}."
        )
        one, other = min(
            refusals, key=lambda pair: (world.opinion(*pair).known, pair[0].id, pair[1].id)
        )
        script.why(f"Why does {one} refuse {other}?", "refuses(A, B)", A=one, B=other)
        return self._stretch(days)

    def _truth(self, deed: int, *, by_itself: bool) -> None:
        script, head, plotter = self._script, self._head, self._plotter
        script.heading("the truth comes out", self._world.day + 1 if by_itself else None)
        if by_itself:
            days = self._run(1 + DAYS_TO_SPREAD, lambda: self._blamed(head, deed) is plotter)
            self._show_events("The lie comes apart by itself:", days, deed)
            script.say(f"{head} {self._view(deed)}.")
        if self._blamed(head, deed) is not plotter:
            self._inquire(deed)

    def _inquire(self, deed: int) -> None:
        """The head questions those who were there, the plotter last, who in the end confesses."""
        head, plotter = self._head, self._plotter
        present = living(self._world, "#held(believes(P, E, _), E, _), not player(P)", E=deed)
        for asked in sorted(present, key=lambda each: each is plotter):
            self._act("investigate", head, asked, about=deed)
            self._script.say(f"{head} questions {asked}, and {self._view(deed)}.")
            if self._blamed(head, deed) is plotter:
                return
        self._act("confess", plotter, head, about=deed)
        self._script.say(f"{plotter} confesses, and {head} {self._view(deed)}.")

    def _aftermath(self, deed: int) -> Stretch:
        opening, days = self._run(DAYS_TO_SPREAD), self._run(DAYS_WATCHED)
        _need(self._blamed(self._head, deed) is self._plotter, "the truth is not believed")
        _need(not self._at_feud(), "the feud outlives the truth")
        self._show_events("The town goes on by itself:", opening + days, deed)
        self._script.believers(deed, reversed(self._suspects))
        self._script.minds(self._family, deed, self._suspects)
        return self._stretch(days)

    def _fate(self, deed: int, since: int) -> None:
        """Waits for any warrant or trial that hangs over the plotter."""
        world, plotter = self._world, self._plotter
        pending = "warrant(P, _, _) or awaiting_trial(P, _)"
        if has_law(world):
            self._run(LONGEST_WAIT, lambda: not world.query(pending, P=plotter))
        self._script.heading(f"what has become of {plotter}")
        self._script.fate(plotter, [each for each in self._days if each.day > since], deed)

    def _show_events(self, lead: str, days: list[Day], deed: int) -> None:
        self._script.events(lead, days, deed, {*self._suspects, *self._family})

    # ---- Asking the world, and moving it on.

    def _blamed(self, person: Person, deed: int) -> Person | str | None:
        return blamed(self._world, person, deed)

    def _regard_for_innocent(self) -> float:
        return self._world.opinion(self._head, self._innocent).valence

    def _view(self, deed: int) -> str:
        culprit = self._blamed(self._head, deed)
        if not isinstance(culprit, Person):
            return "does not know whom to blame"
        return f"{'still' if culprit is self._innocent else 'now'} blames {culprit}"

    def _family_knows(self, deed: int) -> bool:
        return any(self._blamed(each, deed) is self._plotter for each in self._family)

    def _lie_fails(self, deed: int) -> bool:
        return self._blamed(self._head, deed) is not self._innocent or self._family_knows(deed)

    def _refusals(self) -> list[tuple[Person, Person]]:
        ours, theirs = self._houses
        goal = "member(A, Ours), member(B, Theirs), refuses(A, B)"
        return [(row.A, row.B) for row in self._world.query(goal, Ours=ours, Theirs=theirs)]

    def _members(self) -> list[frozenset[Person]]:
        return [frozenset(living(self._world, "member(P, F)", F=each)) for each in self._houses]

    def _at_feud(self) -> bool:
        """Whether most of the pairs across the houses will not trade."""
        ours, theirs = self._members()
        return 2 * len(self._refusals()) > len(ours) * len(theirs)

    def _stretch(self, days: list[Day]) -> Stretch:
        return Stretch(days, *self._members())

    def _act(self, action: str, actor: Person, target: Person, **details: Person | int) -> None:
        for each in (actor, target):
            _need(bool(self._world.query("person(P)", P=each)), f"{each} is gone too soon")
        self._world.act(action, actor, target, **details)

    def _run(self, most: int, until: Callable[[], bool] = lambda: False) -> list[Day]:
        days = list[Day]()
        while len(days) < most and not until():
            days.append(self._world.tick())
        self._days += days
        return days

    def _day_of_the_lie(self, deed: int) -> Day | None:
        """Plays a day, but takes it back if the lie fails in it."""
        eve = self._world.checkpoint()
        try:
            day = self._world.tick()
            if not self._lie_fails(deed):
                self._days.append(day)
                return day
            self._world.rollback(eve)
            return None
        finally:
            self._world.release(eve)


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _Spoilt(otherwise)
