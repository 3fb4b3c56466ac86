"""Do things happen in a town left alone for years? Each target is marked `pass` or `MISS`.

A range is the lowest and highest over the seeds. The measures are these:

- *Deeds* are all events but chat, drink and open_bar.
- A deed *changes* something if what was really applied holds a reaction other than 0, a payment or
  goods, a belief or row that differs afterwards, a new link other than acquaintance, a role, a
  trait, a favour, a marriage, a death or a departure. First impressions and scheduling another
  event do not count. An announcement (birth, wedding, arrival, death) reports such a change.
- A wedding *follows a courtship* if one of the pair courted the other in the year before it.
- A secret *came out* if someone who did not know the culprit at first came to believe the truth.
  It *never did* if the deed was forgotten before that. The rest are still open at the end.
  Private talk `about` another deed is not counted as a secret of its own.
- A *false belief* names someone other than the actor. It is *corrected* if the truth replaces it.
- The jail, the factions and the population are counted daily. The jail must be used in every year
  and never hold over 3% of the town. A faction must never be empty after the first year, nor grow
  past twice that year's peak plus ten. The population must stay within 10% of its size.
- Memory *levels off* if its mean over the last third of the years is at most 10% above its mean
  over the third before. The chronicle is left out: it grows until it reaches its stated size.
"""

import argparse
import gc
from collections import Counter, defaultdict, deque
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from importlib.resources import files
from statistics import mean
from time import process_time

from chronicle import without_chronicle

from folkways.engine.acts import effects as fx
from folkways.engine.schema import NOBODY
from folkways.worldgen import generate_world

YEAR = 365
ROUTINE = {"chat", "drink", "open_bar"}
ANNOUNCEMENTS = {"birth", "wedding", "arrival", "death"}
NOT_FOR_TOWNSPEOPLE = {
    "arrival": "announces newcomers, who come only after a disaster or when a game adds them",
    "pay_off": "is how a player pays a blackmailer, whom townspeople pay at once",
    "accept_quest": "is how a player takes on a quest",
    "settle_quest": "records what became of a quest that a player took on",
}
"""The declared actions that need not happen in a town with no game, each with the reason."""
KINDS = ("feeling", "purse", "belief", "state")
MEMORY = ("kept events", "state rows", "history elements", "save, kB")
STATE_EFFECTS = (
    *(fx.Unlink, fx.SpendFavours, fx.ChangeRole, fx.ChangeTrait, fx.Marry, fx.Divorce),
    *(fx.Adopt, fx.Leave, fx.Return, fx.Die),
)


@dataclass
class Run:
    """What one town did. `sizes` has, for each thing counted, its daily counts year by year."""

    setting: str
    seed: int
    declared: set = field(default_factory=set)
    events: Counter = field(default_factory=Counter)
    changed: Counter = field(default_factory=Counter)
    """By action and kind of change. The kind `nothing` counts those that made none."""
    idle_lines: dict = field(default_factory=dict)
    """For each action, the first of its events that changed nothing."""
    courted_weddings: int = 0
    most_ambushes: int = 0
    by_infants: Counter = field(default_factory=Counter)
    secrets: Counter = field(default_factory=Counter)
    sizes: dict = field(default_factory=dict)
    memory: list = field(default_factory=list)
    ms_a_day: float = 0

    @property
    def deeds(self):
        return Counter({action: n for action, n in self.events.items() if action not in ROUTINE})

    @property
    def idle(self):
        return +Counter({action: self.changed[action, "nothing"] for action in self.deeds})

    @property
    def deed_share(self):
        return self.deeds.total() / max(self.events.total(), 1)

    @property
    def largest(self):
        """The share of the commonest deed, and its action."""
        action, count = (self.deeds.most_common(1) or [("none", 0)])[0]
        return count / max(self.deeds.total(), 1), action


class Observer:
    """Stands in for the function that applies a town's effects, and sees what each list does."""

    def __init__(self, parts, run, reading):
        self._run, self._reading = run, reading
        self._state, self._apply = parts.state, parts.apply
        self._last_courted, self._ambushes = {}, defaultdict(deque)
        self._secrets = {}
        """For each secret deed that has not come out: those who knew the culprit at first."""
        parts.apply = self

    def __call__(self, effects, left_out=()):
        effects = list(effects)
        event = next((each.event for each in effects if type(each) is fx.Record), None)
        rows = [each for each in effects if isinstance(each, fx.RowEffect)]
        routine = event is None or event.action in ROUTINE
        before = [self._cell(each) for each in rows]
        kinds = set() if routine else set(map(self._kind, effects)) - {None}
        self._apply(effects, left_out)
        changed = Counter()
        for effect, old in zip(rows, before, strict=True):
            if (new := self._cell(effect)) == old or getattr(effect, "amount", None) == 0:
                continue
            changed[effect.name] += 1
            kinds.add("belief" if effect.name == "believes" else "state")
            if effect.name == "believes" and new:
                self._believe(event, *new.row, old and old.row[-1])
        if event:
            self._count(event, kinds)
        if not routine and event.day in self._reading:
            print(self._line(event, effects, changed, kinds), flush=True)
        if not (routine or kinds or event.action in self._run.idle_lines):
            self._run.idle_lines[event.action] = self._line(event, effects, changed, kinds)

    def close(self):
        forgotten = sum(deed not in self._state.events.events for deed in self._secrets)
        self._run.secrets.update(never=forgotten, open=len(self._secrets) - forgotten)

    def _cell(self, effect):
        table = self._state.facts.tables[effect.table]
        return table.cells.get(effect.row[: table.shape.keys])

    def _kind(self, effect):
        """What an effect that is about to be applied changes, unless that is a row."""
        if isinstance(effect, fx.AddHistory):
            return "feeling" if effect.reaction.delta and effect.reaction.event else None
        if isinstance(effect, fx.RemoveHistory):
            return "feeling"
        if isinstance(effect, fx.Pay):
            return "purse" if effect.hundredths else None
        if isinstance(effect, fx.Give):
            return "purse" if effect.quantity else None
        if isinstance(effect, fx.Link) and effect.type != "acquaintance":
            known = self._state.relationships.get(effect.who, effect.toward)
            return None if known and effect.type in known.links else "state"
        return "state" if isinstance(effect, STATE_EFFECTS) else None

    def _believe(self, event, who, deed, culprit, earlier):
        tally, truth = self._run.secrets, self._state.events.events[deed].actor
        if self._state.events.events[deed].detail("about") is not None:
            return
        if event and event.id == deed:
            self._secrets.setdefault(deed, set()).update([who] * (culprit == truth))
        elif culprit == truth and who not in self._secrets.get(deed, (who,)):
            del self._secrets[deed]
            tally["out"] += 1
        if culprit != earlier:
            tally["false"] += culprit not in (truth, NOBODY)
            tally["corrected"] += culprit == truth and earlier not in (None, NOBODY)

    def _count(self, event, kinds):
        run, (_, action, actor, target, day) = self._run, event[:5]
        run.events[action] += 1
        if action in ANNOUNCEMENTS:
            kinds.add("state")
        elif actor is not None and actor.age(day) < 5:
            run.by_infants[action] += 1
        if action in ROUTINE:
            return
        run.changed.update((action, kind) for kind in kinds or ["nothing"])
        pair = frozenset((actor, target))
        if action == "court":
            self._last_courted[pair] = day
        elif action == "wedding":
            run.courted_weddings += self._last_courted.get(pair, -2 * YEAR) >= day - YEAR
        elif action == "ambush":
            days = self._ambushes[pair]
            days.append(day)
            while days[0] <= day - 90:
                days.popleft()
            run.most_ambushes = max(run.most_ambushes, len(days))

    def _line(self, event, effects, rows, kinds):
        def named(value):
            if not hasattr(value, "born"):
                return f"{value:.2f}" if type(value) is float else str(value)
            return f"{value.name} ({value.age(event.day)})"

        def deed(number):
            known = self._state.events.events.get(number)
            return f"#{number} {known.action} {known.actor}>{known.target}" if known else number

        words = [f"{event.day} #{event.id}", named(event.actor or NOBODY), event.action.upper()]
        words += [named(event.target)] if event.target else []
        words += [
            f"{key}=[{deed(value)}]" if key == "about" else f"{key}={named(value)}"
            for key, value in event.details
            if key not in ("origin", "hop")
        ]
        norms = Counter(
            f"{each.reaction.norm}{'+' if each.reaction.delta > 0 else '-'}"
            for each in effects
            if isinstance(each, fx.AddHistory) and each.reaction.event
        )
        paid = sum(each.amount for each in effects if isinstance(each, fx.Pay))
        results = [f"{name}{f' x{n}' * (n > 1)}" for name, n in (norms + rows).items()]
        results += [f"pays {paid:.2f}"] * (paid > 0) + ["NO CHANGE"] * (not kinds)
        return f"{' '.join(words)}: {', '.join(results)}"


def head_count(state):
    """The size of the town, the jail and each faction. A setting may lack the last two."""
    tables = {name.partition("@")[0]: table for name, table in state.facts.tables.items()}
    gone = state.people.gone
    counts = Counter(population=len(state.people.living) - len(state.people.players))
    if "jailed" in tables:
        counts["jail"] = sum(key[0] not in gone for key in tables["jailed"].cells)
    if "member" in tables:
        counts.update(f"faction {key[1]}" for key in tables["member"].cells if key[0] not in gone)
    return counts


def memory(world, state):
    known = state.relationships.outward.values()
    return (
        len(state.events.events),
        sum(len(table.cells) for table in state.facts.tables.values()),
        sum(len(each.history) for others in known for each in others.values()),
        len(without_chronicle(world).dumps()) // 1000,
    )


def play(setting, seed, people, years, days, mods, reading=()):
    world = generate_world(setting, people=people, seed=seed, mods=mods)
    world.warm_up()
    run = Run(setting, seed, set(world.actions))
    parts = world._parts  # noqa: SLF001 - no public call shows the effects of a day's events
    observer, seconds, counts = Observer(parts, run, reading), 0.0, []
    factions = world.query("faction(F)") if world.rules.defines("faction", 1) else []
    gc.disable()
    for _ in range(years):
        gc.collect()
        started = process_time()
        for _ in range(days):
            world.tick()
            counts.append(head_count(parts.state))
        seconds += process_time() - started
        run.memory.append(memory(world, parts.state))
    observer.close()
    for name in sorted({*(f"faction {row[0]}" for row in factions)}.union(*counts)):
        daily = [each[name] for each in counts]
        run.sizes[name] = [daily[first : first + days] for first in range(0, len(daily), days)]
    run.ms_a_day = 1000 * seconds / (years * days)
    return run


def span(values, form=","):
    values = list(values)
    return " to ".join(dict.fromkeys(format(each, form) for each in (min(values), max(values))))


def listed(counts):
    return ", ".join(f"{action} {n:,}" for action, n in counts.most_common()) or "none"


def event_targets(runs):
    """Each as its name, what was measured, and whether it passes; None where it does not apply."""
    shares, largest = [run.deed_share for run in runs], [run.largest for run in runs]
    yield "Deeds, at least 25% of events", span(shares, ".1%"), min(shares) >= 0.25
    idle = sum((run.idle for run in runs), Counter())
    share = span((run.idle.total() / max(run.deeds.total(), 1) for run in runs), ".2%")
    yield "Deeds that change nothing", f"{share}: {listed(idle)}", not idle
    share, names = span((each[0] for each in largest), ".1%"), {each[1] for each in largest}
    share += f" ({', '.join(sorted(names))})"
    yield "Commonest deed, at most a third", share, max(largest)[0] <= 1 / 3
    missing = [run.declared - {*run.events, *NOT_FOR_TOWNSPEOPLE} for run in runs]
    never, seldom = set.intersection(*missing), set.union(*missing)
    text = ", ".join(sorted(never)) or "none"
    text += f"; not in every seed: {', '.join(sorted(seldom - never))}" * (seldom != never)
    yield "Actions that never happen", text, not never
    weddings = [run.events["wedding"] for run in runs]
    shares = [run.courted_weddings / max(n, 1) for run, n in zip(runs, weddings, strict=True)]
    text = f"{span(shares, '.0%')} of {span(weddings)}"
    yield "Weddings after a courtship, at least 80%", text, min(shares) >= 0.8
    most = [run.most_ambushes for run in runs]
    yield "Ambushes of one pair in 90 days, at most 4", span(most), max(most) <= 4
    infants = sum((run.by_infants for run in runs), Counter())
    yield "Events started by under-fives", listed(infants), not infants


def secret_targets(runs):
    out, never, still, false, corrected = (
        [run.secrets[key] for run in runs] for key in ("out", "never", "open", "false", "corrected")
    )
    text = f"{span(out)} came out, {span(never)} never did, {span(still)} still open"
    yield "Secrets", text, min(out) > 0 and min(never) > 0
    text = f"{span(false)} arose, {span(corrected)} corrected"
    yield "False beliefs", text, min(corrected) > 0


def size_targets(runs, people):
    def steady(name, years):
        low, high = min(map(min, years[1:] or years)), max(map(max, years))
        if name == "population":
            return 0.9 * people <= low and high <= 1.1 * people
        if name == "jail":
            return all(map(any, years)) and high <= 0.03 * people
        return low > 0 and high <= 2 * max(years[0]) + 10

    names = sorted({name for run in runs for name in run.sizes})
    for name in names:
        towns = [run.sizes.get(name, [[0]]) for run in runs]
        daily = [count for years in towns for year in years for count in year]
        first, last = (span((mean(years[at]) for years in towns), ",.1f") for at in (0, -1))
        text = f"{span(daily)}; mean {first} in the first year, {last} in the last"
        yield name.capitalize(), text, all(steady(name, years) for years in towns)
    for name in ("jail", "faction"):
        if not any(each.startswith(name) for each in names):
            yield name.capitalize(), "the setting has none", None


def memory_targets(runs):
    third = len(runs[0].memory) // 3
    for place, name in enumerate(MEMORY):
        towns = [[year[place] for year in run.memory] for run in runs]
        text = " ".join(f"{mean(year):,.0f}" for year in zip(*towns, strict=True))
        if third < 2:
            yield f"Memory by year: {name}", f"{text} (too short to judge)", None
            continue
        growth = [mean(each[-third:]) / max(mean(each[-2 * third : -third]), 1) for each in towns]
        yield f"Memory by year: {name}", f"{text} ({span(growth, '.2f')}x)", max(growth) <= 1.1


def report(setting, runs, people, by_action):
    print(f"\n| {setting}: {people:,} people, {len(runs)} seeds | Measured | |\n|{' --- |' * 3}")
    for name, text, passed in (
        *event_targets(runs),
        *secret_targets(runs),
        *size_targets(runs, people),
        *memory_targets(runs),
        ("CPU ms a day", span((run.ms_a_day for run in runs), ".1f"), None),
    ):
        print(f"| {name} | {text} | {'' if passed is None else 'pass' if passed else 'MISS'} |")
    events, changed = (
        sum((getattr(run, name) for run in runs), Counter()) for name in ("events", "changed")
    )
    print(f"\nEvents in all: {listed(events)}")
    for run in runs:
        for line in run.idle_lines.values():
            print(f"Seed {run.seed}, day {line}")
    if by_action:
        print(f"\n| Deed | Events | {' | '.join(KINDS)} | nothing |\n| --- |{' ---: |' * 6}")
        for action, count in events.most_common():
            if action not in ROUTINE:
                cells = (f"{changed[action, kind] / count:.0%}" for kind in KINDS)
                idle = changed[action, "nothing"]
                print(f"| {action} | {count:,} | {' | '.join(cells)} | {idle:,} |")


def arguments():
    shipped = [e.name for e in files("folkways.rules").iterdir() if (e / "setting.toml").is_file()]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--quick", action="store_true", help="a few days of a tiny town, to see that it runs")
    add("--settings", nargs="+", default=sorted(shipped), help="shipped names, or folders")
    add("--people", type=int, default=1200)
    add("--years", type=int, default=10)
    add("--seeds", type=int, default=5, help="how many")
    add("--first-seed", type=int, default=1)
    add("--workers", type=int, help="processes; by default, one for each core")
    add("--mods", nargs="+", default=[], help="more rule files")
    add("--by-action", action="store_true", help="also show what each action changes")
    add("--read", type=int, nargs=2, metavar=("FROM", "TO"), help="print these days' deeds")
    given = parser.parse_args()
    given.days = YEAR
    if given.quick:
        given.people, given.years, given.seeds, given.days = 60, 2, 1, 10
    if min(given.people, given.years, given.seeds) < 1:
        parser.error("--people, --years and --seeds must be at least 1")
    return given


def main():
    given = arguments()
    if given.read:
        first, last = given.read
        for setting in given.settings:
            reading = range(first, last + 1)
            play(setting, given.first_seed, given.people, 1, max(last, 1), given.mods, reading)
        return
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    town, runs = (given.people, given.years, given.days, given.mods), defaultdict(list)
    with ProcessPoolExecutor(given.workers) as processes:
        jobs = [processes.submit(play, each, s, *town) for each in given.settings for s in seeds]
        for job in as_completed(jobs):
            run = job.result()
            runs[run.setting].append(run)
            targets = (*event_targets([run]), *secret_targets([run]))
            targets += (*size_targets([run], given.people), *memory_targets([run]))
            misses = [f"  {name}: {text}" for name, text, passed in targets if passed is False]
            print(
                f"{run.setting}, seed {run.seed}: {run.events.total():,} events, "
                f"{run.deed_share:.1%} deeds, {len(misses)} missed, {run.ms_a_day:.1f} ms a day",
                *misses,
                sep="\n",
                flush=True,
            )
    for setting in given.settings:
        report(setting, runs[setting], given.people, given.by_action)


if __name__ == "__main__":
    main()
