"""State, effects and triggers at their plainest: lists, searched afresh, with no engine code.

Where the language leaves a choice, such as the order of one day's triggered events, it makes the
engine's.
"""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from differential.dice import comes_up
from differential.state_programs import ANY, PEOPLE, Var

ADDITIONS_TOLD_APART = 12


class Given(NamedTuple):
    value: object
    until: float
    event: object


def order(value):
    return isinstance(value, str), value


def match(args, row, known):
    """`known` with the variables that make `args` equal to `row`, or None."""
    known = dict(known)
    for arg, value in zip(args, row, strict=False):
        if arg != ANY and (known.setdefault(arg, value) if type(arg) is Var else arg) != value:
            return None
    return known


def filled(args, known):
    return tuple(known.get(arg, arg) if type(arg) is Var else arg for arg in args)


class Model:
    """A key has values, of which the last shows, and additions. Both are by state and key."""

    def __init__(self, program, seed):
        self.seed, self.day, self.events = seed, 0, []
        self.values, self.additions = defaultdict(list), defaultdict(list)
        self.states, self.run_out = {}, []
        self.load(program)

    def load(self, program):
        new = [each for each in program.states if each.name not in self.states]
        self.program, self.states = program, {each.name: each for each in program.states}
        for table in (self.values, self.additions):
            for key in [key for key in table if key[0] not in program.states]:
                del table[key]
        facts = [(state, row, "forever") for state, row in program.facts if state in new]
        self.start_all(facts, "founding")
        founding = [e for e in program.effects if e.event == "founding" and e.state in new]
        self.apply(founding, {}, "founding")
        self.seen = set(self.triggered())

    def stored(self, state):
        """Each row by its key. A default is not stored."""
        entries = (*self.values.items(), *self.additions.items())
        keys = {key for (each, key), given in entries if given and each == state}
        return {key: (*key, self.value(state, key)) if state.value else key for key in keys}

    def value(self, state, key):
        values, additions = self.values[state, key], self.additions[state, key]
        base = values[-1].value if values else state.default
        return (base or 0) + sum(each.value for each in additions) if additions else base

    def rows(self, state, keys=()):
        """What rules see. A default shows for each person, and for the `keys` asked about."""
        keys = [*keys, *zip(PEOPLE)] if state.keys == ("person",) else keys
        defaults = {key: (*key, state.default) for key in keys if state.default is not None}
        return set((defaults | self.stored(state)).values())

    def held(self, state):
        return {
            (*row, each.event, "forever" if each.until == inf else each.until - self.day)
            for key, row in self.stored(state).items()
            for each in (*self.values[state, key][-1:], *self.additions[state, key])
        } | {(*row, event, 0) for each, row, event in self.run_out if each == state}

    @property
    def is_crowded(self):
        """Past this, the engine merges a key's older additions, and `#held` shows fewer."""
        return any(len(each) > ADDITIONS_TOLD_APART for each in self.additions.values())

    def start(self, state, row, days, event):
        key, until = row[: len(state.keys)], self.until(days)
        values, value = self.values[state, key], row[-1] if state.value else True
        self.additions[state, key] = []
        if not (values and values[-1].value == value and values[-1].until >= until):
            # A value that the new one would cover for all its days is gone for good.
            values[:] = [
                *(each for each in values if each.until > until),
                Given(value, until, event),
            ]

    def start_all(self, starts, event):
        by_key = defaultdict(list)
        for state, row, days in starts:
            by_key[state, row[: len(state.keys)]].append((row, days))
        for (state, _), rivals in by_key.items():
            row, days = min(rivals, key=lambda e: ([*map(order, e[0])], -self.until(e[1])))
            self.start(state, row, days, event)

    def end_all(self, ends):
        """A whole row takes its value away, covered or not; a key takes all of them."""
        before = {state: self.stored(state) for state, _ in ends}
        for state, key in {(state, row[: len(state.keys)]) for state, row in ends}:
            values, showing = self.values[state, key], (state, before[state].get(key)) in ends
            kept = [
                e for e in values[: -1 if showing else None] if (state, (*key, e.value)) not in ends
            ]
            if showing or kept != values or (state, key) in ends:
                values[:], self.additions[state, key] = [] if (state, key) in ends else kept, []

    def replace(self, state, rows):
        """A row that already holds for good stays as it is."""
        for key, row in self.stored(state).items():
            lasting = not self.additions[state, key] and self.values[state, key][-1].until == inf
            if not (lasting and row in rows):
                self.end_all({(state, key)})
        for row in rows:
            self.start(state, row, "forever", "none")

    def until(self, days):
        return inf if days == "forever" else self.day + days

    def happen(self, action, actor, target, details):
        self.events.append((len(self.events) + 1, action, actor, target, self.day, dict(details)))
        number = self.events[-1][0]
        self.apply(
            [e for e in self.program.effects if e.event != "founding"], {"E0": number}, number
        )

    def apply(self, effects, known, event):
        found = defaultdict(list)
        for effect in effects:
            state, ways = effect.state, self.solve(effect.body, known)
            for row, rest in {(filled(effect.row, w), filled(effect.rest, w)) for w in ways}:
                people = [v for kind, v in zip(state.keys, row, strict=False) if kind == "person"]
                if "nobody" not in people and rest[-1:] != (0,):
                    found[effect.verb].append((state, row, *rest))
        self.end_all({(s, row) for s, pattern in found["ends"] for row in self.meant(s, pattern)})
        self.start_all(found["starts"], event)
        for state, key, amount, days in found["adds"]:
            self.additions[state, key].append(Given(amount, self.until(days), event))

    def meant(self, state, pattern):
        """The rows or keys that an `ends` names."""
        if state.value and pattern[len(state.keys) :] == (ANY,):
            pattern = pattern[:-1]
        if ANY not in pattern:
            return [pattern]
        rows = self.stored(state).values()
        return [row[: len(pattern)] for row in rows if match(pattern, row, {}) is not None]

    def tick(self):
        """The events of the next day."""
        self.day += 1
        for state in self.program.states:
            for key, row in self.stored(state).items():
                for given in (self.values[state, key], self.additions[state, key]):
                    self.run_out += [(state, row, e.event) for e in given if e.until <= self.day]
                    given[:] = [each for each in given if each.until > self.day]
        holding, self.run_out = self.triggered(), []
        begun, self.seen = holding.keys() - self.seen, holding.keys() & self.triggered().keys()
        count = len(self.events)
        for row in sorted(begun):
            self.happen(*row, holding[row])
        return self.events[count:]

    def triggered(self):
        return {
            filled(trigger.row, way): trigger.details
            for trigger in self.program.triggers
            for way in self.solve(trigger.body, {})
        }

    def solve(self, body, known):
        ways = [known]
        for test in body:
            found = [(way, self.satisfy(test, way)) for way in ways]
            if test.denied:
                ways = [way for way, more in found if not more]
            else:
                ways = [each for _, more in found for each in more]
        return ways

    def satisfy(self, test, known):
        args = filled(test.args, known)
        match test.name:
            case ">":
                return [known] * (args[0] > args[1])
            case "#chance":
                return [known] * comes_up(self.seed, *args)
            case "person":
                rows = zip(PEOPLE)
            case "today":
                rows = [(self.day,)]
            case "event":
                rows = self.events[-1:]
            case "detail":
                rows = [(self.events[-1][0], *each) for each in self.events[-1][-1].items()]
            case name:
                state = self.states[name]
                key = args[: len(state.keys)]
                asked = [] if Var in map(type, key) else [key]
                rows = self.held(state) if test.held else self.rows(state, asked)
        return [way for row in rows if (way := match(test.args, row, known)) is not None]
