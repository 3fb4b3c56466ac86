"""Plays one random program on both back ends and on the model, and compares them at each step.

`python -m differential.state_play FIRST LAST`, from the folder of tests, runs a range of seeds.
"""

import sys
from collections import Counter
from copy import deepcopy
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from differential.state_model import Model
from differential.state_programs import ACTIONS, CONSTANTS, PEOPLE, call, random_program
from folkways.engine import RuleError
from folkways.worldgen import create_society, load_society

BACKENDS = ("compiled", "pydatalog")
STEPS = {
    "act": 10,
    "tick": 6,
    "add": 2,
    "remove": 1,
    "replace": 1,
    "reload": 0.4,
    "checkpoint": 1,
    "rollback": 1,
    "load": 0.5,
    "fork": 0.5,
}


def goals(state):
    """Each way to list a state, with what the model expects of it."""
    args = [f"X{place}" for place in range(len(state.kinds))]
    yield f"#held({call(state.name, args)}, Event, Days)", lambda model: model.held(state)
    if state.can_be_listed:
        yield call(state.name, args), lambda model: model.rows(state)
    elif set(state.keys) <= {"person"}:
        keys = list(product(PEOPLE, repeat=len(state.keys)))
        goal = ", ".join([*(f"person({each})" for each in args[:-1]), call(state.name, args)])
        yield goal, lambda model: {row for row in model.rows(state, keys) if row[:-1] in keys}


class Play:
    """The first society is never replaced. The second is loaded and forked as play goes on."""

    def __init__(self, seed, folder):
        self.rng, self.file = Random(seed), Path(folder) / "state.dl"
        self.model = Model(self.written(random_program(self.rng)), seed)
        self.societies = [
            create_society([self.file], people=PEOPLE, seed=seed, backend=each) for each in BACKENDS
        ]
        self.marks, self.watches, self.counts = [], {}, Counter()

    def written(self, program):
        self.file.write_text(str(program), encoding="utf-8")
        return program

    def run(self, steps):
        for name in self.rng.choices(list(STEPS), list(STEPS.values()), k=steps):
            getattr(self, name)()
            if self.model.is_crowded:
                break
            self.compare()
            self.counts[name] += 1
        return self.counts

    def compare(self):
        first, second = self.societies
        assert first.dumps() == second.dumps()
        for state in self.model.program.states:
            for goal, expected in goals(state):
                rows = expected(self.model)
                assert set(first.query(goal)) == rows, goal
                self.counts["rows"] += len(rows)
                if (state, goal) not in self.watches:
                    self.watches[state, goal] = first.watch(goal)
                if self.rng.random() < 0.6:
                    assert self.watches[state, goal].rows == list(rows), goal
            for row in self.model.stored(state).values():
                for kind, value in zip(state.kinds, row, strict=True):
                    assert kind != "event" or first.query("event(E, _, _, _, _)", E=value)

    def act(self):
        rng, before = self.rng, self.societies[0].dumps()
        deed = rng.choice(ACTIONS), rng.choice(PEOPLE), rng.choice(PEOPLE)
        details = {kind: rng.choice(CONSTANTS[kind]) for kind in ("word", "number")}
        foreseen = self.societies[0].preview(*deed, **details)
        assert self.societies[0].dumps() == before
        for society in self.societies:
            outcome = society.act(*deed, **details)
            assert (outcome.effects, outcome.left_out) == (foreseen.effects, foreseen.left_out)
        self.model.happen(*deed, details)

    def tick(self):
        """The second society's day may be paused, and saved or forked, after a few steps."""
        expected = self.model.tick()
        assert expected == [
            (e.id, e.action, e.actor or "nobody", e.target or "nobody", e.day, dict(e.details))
            for e in self.societies[0].tick().events
        ]
        self.counts["triggered"] += len(expected)
        if self.rng.random() < 0.15:
            for _ in range(self.rng.randint(1, 6)):
                if self.societies[1].tick(budget_ms=0).done:
                    return
            self.rng.choice((self.load, self.fork))()
        self.societies[1].tick()

    def some_rows(self, count):
        """A state, and up to so many rows for it, each with its own key."""
        state = self.rng.choice(self.model.program.states)
        today = [each[0] for each in self.model.events if each[4] == self.model.day]
        options = [CONSTANTS[kind] or today for kind in state.kinds]
        rows = [tuple(map(self.rng.choice, options)) for _ in range(count) if all(options)]
        return state, list({row[: len(state.keys)]: row for row in rows}.values())

    def add(self):
        (state, rows), days = self.some_rows(2), self.rng.choice((None, 1, 2, 4))
        for row in rows:
            self.model.start(state, row, days or "forever", "none")
            for society in self.societies:
                society.facts.add(state.name, *row, days=days)

    def remove(self):
        state, rows = self.some_rows(1)
        rows += sorted(self.model.stored(state).values(), key=str)[:1]
        for row in self.rng.sample(rows, bool(rows)):
            named = row[: len(state.keys)] if self.rng.random() < 0.5 else row
            self.model.end_all({(state, named)})
            for society in self.societies:
                society.facts.remove(state.name, *named)

    def replace(self):
        state, rows = self.some_rows(self.rng.randrange(4))
        self.model.replace(state, rows)
        for society in self.societies:
            society.facts.replace(state.name, rows)

    def reload(self):
        old = self.model.program
        new = self.written(random_program(self.rng, old))
        loses = any(self.model.stored(each) for each in old.states if each not in new.states)
        for society in self.societies:
            if loses:
                before = society.dumps()
                with pytest.raises(RuleError, match="would lose"):
                    society.reload(rules=[self.file])
                assert society.dumps() == before
            society.reload(rules=[self.file], lose_state=loses)
        self.model.load(new)

    def checkpoint(self):
        first, second = self.societies
        marks = first.checkpoint(), second.checkpoint()
        self.marks.append((marks, second, deepcopy(self.model), first.dumps()))

    def rollback(self):
        if self.marks:
            del self.marks[self.rng.randrange(len(self.marks)) + 1 :]
            marks, self.societies[1], model, save = self.marks[-1]
            for society, mark in zip(self.societies, marks, strict=True):
                society.rollback(mark)
                assert society.dumps() == save
            self.model = deepcopy(model)

    def load(self):
        self.societies[1] = load_society(self.societies[1].dumps(), backend=BACKENDS[1])

    def fork(self):
        self.societies[1] = self.societies[1].fork()


def play(seed, folder, steps=40):
    """Counts of the steps taken, the rows compared and the events triggered."""
    game = Play(seed, folder)
    try:
        return game.run(steps)
    except Exception:
        print(f"Seed {seed}, after {game.counts}:\n{game.model.program}", file=sys.stderr)
        raise


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(sum((play(seed, scratch) for seed in range(*map(int, sys.argv[1:]))), Counter()))
