"""Random programs with state, effects, triggers and chance, as data and as text."""

from dataclasses import dataclass
from random import Random

PEOPLE = ("ann", "bob", "cy")
WORDS = ("red", "blue")
NUMBERS = (0, 1, 2, -1, 0.5)
CONSTANTS = {"person": PEOPLE, "word": WORDS, "number": NUMBERS, "any": (*WORDS, 1, 2), "event": ()}
DAYS = (1, 1, 2, 2, 3, 5, 0, "forever", "forever")
ACTIONS = ("poke", "prod", "pat")
ALARMS = ("bell", "drum", "horn")
_KINDS = ("person", "person", "person", "word", "number", "any", "event")


class Var(str):
    __slots__ = ()


ANY = Var("_")


def call(name, args):
    return f"{name}({', '.join(map(str, args))})" if args else name


@dataclass(frozen=True)
class State:
    name: str
    keys: tuple
    value: str | None
    default: object

    @property
    def kinds(self):
        return (*self.keys, self.value) if self.value else self.keys

    @property
    def can_be_listed(self):
        return self.default is None or self.keys == ("person",)

    def __str__(self):
        value = f" -> {self.value}" if self.value else ""
        default = "" if self.default is None else f" = {self.default}"
        return f"#state {call(self.name, self.keys)}{value}{default}."


@dataclass(frozen=True)
class Test:
    """A condition. With `held`, the last two of `args` are the event and the days left."""

    name: str
    args: tuple
    held: bool = False
    denied: bool = False

    def __str__(self):
        if self.name == ">":
            return "{} > {}".format(*self.args)
        row = call(self.name, self.args[:-2] if self.held else self.args)
        return "not " * self.denied + (call("#held", (row, *self.args[-2:])) if self.held else row)


@dataclass(frozen=True)
class Effect:
    verb: str
    event: str
    state: State
    row: tuple
    rest: tuple
    body: tuple

    def __str__(self):
        head = call(self.verb, (self.event, call(self.state.name, self.row), *self.rest))
        return f"{head} :- {', '.join(map(str, self.body))}."


@dataclass(frozen=True)
class Trigger:
    row: tuple
    details: tuple
    body: tuple

    def __str__(self):
        details = ", ".join(f"{key} = {value}" for key, value in self.details)
        head = call("triggers", self.row) + f" with {details}" * bool(details)
        return f"{head} :- {', '.join(map(str, self.body))}."


@dataclass(frozen=True)
class Program:
    edition: int
    states: tuple
    facts: tuple
    effects: tuple
    triggers: tuple

    def __str__(self):
        lines = [
            f"#include <core/triggers>. % Edition {self.edition}.",
            "event_memory(1).",
            *(f"action({each})." for each in (*ACTIONS, *ALARMS)),
            *self.states,
            *(f"{call(state.name, row)}." for state, row in self.facts),
            *self.effects,
            *self.triggers,
        ]
        return "\n".join(map(str, lines))


def random_program(rng: Random, earlier: Program | None = None) -> Program:
    """An edit of an `earlier` program keeps most of its declarations, and has new rules."""
    edition = earlier.edition + 1 if earlier else 0
    states = [each for each in earlier.states if rng.random() < 0.8] if earlier else []
    for number in range(1 if earlier else rng.randint(2, 4)):
        states.append(_state(rng, f"s{edition}_{number}"))
    facts = [
        (state, tuple(rng.choice(CONSTANTS[kind]) for kind in state.kinds))
        for state in rng.choices(states, k=3)
        if "event" not in state.kinds
    ]
    effects = [_Rule(rng, states).effect(each) for each in states for _ in range(rng.randint(2, 5))]
    triggers = [_Rule(rng, states).trigger(each) for each in ALARMS[: rng.randint(2, 3)]]
    return Program(edition, (*states,), (*facts,), (*filter(None, effects),), (*triggers,))


def _state(rng, name):
    keys = tuple(rng.choices(_KINDS, k=rng.choice((0, 1, 1, 1, 2, 2, 3))))
    value = rng.choice((None, None, None, "number", "number", "number", *_KINDS[2:]))
    has_default = value in ("word", "number", "any") and rng.random() < 0.5
    return State(name, keys, value, rng.choice(CONSTANTS[value]) if has_default else None)


class _Rule:
    """Writes a body from left to right, so that each condition uses what those before it give."""

    def __init__(self, rng, states):
        self.rng, self.states = rng, states
        self.body, self.known = [], {}

    def effect(self, state):
        rng = self.rng
        verb = rng.choice(["starts", "starts", "ends", *["adds"] * 2 * (state.value == "number")])
        if verb != "ends" and rng.random() < 0.12:
            event = "founding"
            self.body.append(Test("person", (self.fresh("person"),)))
        else:
            event, action = self.fresh("event"), rng.choice((*ACTIONS, *ACTIONS, *ALARMS))
            people = self.fresh("person"), self.fresh("person")
            self.body.append(Test("event", (event, action, *people, ANY)))
            for kind in ("word", "number"):
                if rng.random() < 0.4:
                    self.body.append(Test("detail", (event, kind, self.fresh(kind))))
        self.conditions(rng.choice((0, 0, 1, 1, 2)))
        whole = verb == "starts" or (verb == "ends" and rng.random() < 0.6)
        row = [self.given(kind) for kind in (state.kinds if whole else state.keys)]
        if verb == "ends":
            row = [ANY if rng.random() < 0.3 else each for each in row]
        rest = [self.given("number")] * (verb == "adds") + [rng.choice(DAYS)] * (verb != "ends")
        return None if None in row else Effect(verb, event, state, (*row,), (*rest,), (*self.body,))

    def trigger(self, action):
        self.read(self.rng.choice(self.states), running_out=self.rng.random() < 0.4, free=0.9)
        self.conditions(self.rng.choice((0, 0, 0, 1, 1, 2)))
        people = [self.rng.choice([*self.of("person") * 3, "nobody"]) for _ in range(2)]
        details = [(kind, self.rng.choice(CONSTANTS[kind])) for kind in ("word", "number")]
        return Trigger((action, *people), (*details[: self.rng.randrange(3)],), (*self.body,))

    def conditions(self, count):
        rng = self.rng
        for choice in rng.choices(("read", "deny", "chance", "compare"), (4, 2, 2, 1), k=count):
            if choice == "chance":
                if rng.random() < 0.4:
                    self.body.append(Test("today", (self.fresh("number"),)))
                keys = rng.sample(list(self.known), min(len(self.known), rng.randint(1, 2)))
                self.body.append(Test("#chance", (0.6, rng.choice(("luck", "fate")), *keys)))
            elif choice == "compare" and self.of("number"):
                self.body.append(Test(">", (rng.choice(self.of("number")), rng.choice(NUMBERS))))
            else:
                self.read(rng.choice(self.states), denied=choice == "deny")

    def read(self, state, *, denied=False, running_out=False, free=0.65):
        rng = self.rng
        held = running_out or rng.random() < 0.3
        args = [self.given(kind) for kind in state.kinds]
        held = held or None in args[: len(state.keys)]
        fixed = 0 if held or state.can_be_listed else len(state.keys)
        for place, kind in enumerate(state.kinds):
            if place >= fixed and (args[place] is None or rng.random() < free):
                args[place] = ANY if denied else self.fresh(kind)
        if held:
            days = 0 if running_out else rng.choice((ANY, ANY, ANY, ANY, 0, 1, "forever"))
            args += ANY if denied else self.fresh("any"), days
        self.body.append(Test(state.name, (*args,), held, denied))

    def fresh(self, kind):
        self.known[var := Var(f"{kind[0].upper()}{len(self.known)}")] = kind
        return var

    def of(self, kind):
        return [var for var, each in self.known.items() if kind in (each, "any")]

    def given(self, kind):
        """A variable that has its value, or a constant. An event can only be the former."""
        options = self.of(kind) if self.of(kind) and self.rng.random() < 0.8 else CONSTANTS[kind]
        return self.rng.choice(options or self.of(kind) or [None])
