"""Rule queries beside hand-written loops, pyDatalog, clingo and indexed SQLite.

Every contestant must return the same rows. The rules and the loops read the live objects. clingo
must first copy the state that the query reads, which is timed. SQLite queries a copy that is loaded
and indexed beforehand, which is not, and returns ids.
"""

import argparse
import gc
import random
import sqlite3
import time
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from operator import attrgetter, itemgetter

import clingo

from folkways.engine.logic import Primitives, Rulebook

RULES = """
violent(assault).  violent(extort).
retaliates(X, Y) :-
    person(X), kin(X, F), did(Y, Act, F), violent(Act), X != Y, not trait(X, forgiving).
might_meet(X, Y) :- person(X), friend(X, F), friend(F, Y), X != Y, not friend(X, Y).
favourite(X, F) :- person(X), F = #argmax { G, V : valence(X, G, V) }.
reaches(X, Y) :- friend(X, Y).
reaches(X, Y) :- reaches(X, Z), friend(Z, Y).
ancestor(X, Y) :- person(X), parent_of(X, Y).
ancestor(X, Y) :- ancestor(X, Z), parent_of(Z, Y).
"""
VIOLENT = {"assault", "extort"}
ACTIONS = ["assault", "extort", "gift", "insult"]
TRAITS = ["forgiving", "proud", "kind", "greedy", "shy", "bold"]


@dataclass(eq=False, slots=True)
class Person:
    id: int
    traits: set[str]
    kin: list = field(default_factory=list)
    parents: list = field(default_factory=list)
    friends: list = field(default_factory=list)
    valence: dict = field(default_factory=dict)
    done: list = field(default_factory=list)
    suffered: list = field(default_factory=list)


def make_town(size):
    """Families of ten in four generations; four friends, twenty opinions and two deeds each."""
    rng = random.Random(1)
    people = [Person(number, set(rng.sample(TRAITS, 2))) for number in range(size)]
    generation = size // 4
    for person in people:
        start = person.id - person.id % 10
        person.kin = [other for other in people[start : start + 10] if other is not person]
        others = [other for other in rng.sample(people, 21) if other is not person][:20]
        person.friends = others[:4]
        person.valence = {other: rng.randint(-50, 50) for other in others}
        if elders := person.id // generation * generation:
            person.parents = [people[n] for n in rng.sample(range(elders - generation, elders), 2)]
    for _ in range(2 * size):
        (actor, target), action = rng.sample(people, 2), rng.choice(ACTIONS)
        actor.done.append((action, target))
        target.suffered.append((actor, action))
    return people


def primitives(people):
    game = Primitives(key=attrgetter("id"))
    living = set(people)
    game.predicate("-", name="person")(lambda: people)
    game.predicate("+", name="person")(lambda person: person in living)
    game.predicate("+-", name="kin")(lambda person: person.kin)
    game.predicate("-+", name="kin")(lambda person: person.kin)
    game.predicate("+--", name="did")(lambda actor: actor.done)
    game.predicate("--+", name="did")(lambda target: target.suffered)
    game.predicate("+-", name="trait")(lambda person: person.traits)
    game.predicate("+-", name="friend")(lambda person: person.friends)
    game.predicate("+-", name="parent_of")(lambda person: person.parents)
    game.predicate("+--", name="valence")(lambda person: person.valence.items())
    return game


def row_makers(names):
    """The quickest ways to make namedtuples, and rows of a plain tuple class as the rules do."""
    standard = namedtuple("Row", names)
    fields = {name: property(itemgetter(place)) for place, name in enumerate(names)}
    plain = type("Row", (tuple,), {"__slots__": (), **fields})
    return (
        lambda rows: list(map(tuple.__new__, repeat(standard), rows)),
        lambda rows: [*map(plain, rows)],
    )


def retaliation(people, named):
    rows = set()
    for person in people:
        if "forgiving" not in person.traits:
            for relative in person.kin:
                for actor, action in relative.suffered:
                    if action in VIOLENT and actor is not person:
                        rows.add((person, actor))
    return named(rows)


def avengers(offender, named):
    rows = set()
    for action, victim in offender.done:
        if action in VIOLENT:
            for person in victim.kin:
                if person is not offender and "forgiving" not in person.traits:
                    rows.add(person)
    return named(zip(rows))


def friends_of_friends(people, named):
    rows = set()
    for person in people:
        friends = person.friends
        for friend in friends:
            for other in friend.friends:
                if other is not person and other not in friends:
                    rows.add((person, other))
    return named(rows)


def favourites(people, named):
    rows = []
    for person in people:
        best, top = None, float("-inf")
        for other, valence in person.valence.items():
            if valence > top or (valence == top and other.id < best.id):
                best, top = other, valence
        if best is not None:
            rows.append((person, best))
    return named(rows)


def reachable(start, named):
    seen, queue = set(), [start]
    for person in queue:
        for friend in person.friends:
            if friend not in seen:
                seen.add(friend)
                queue.append(friend)
    return named(zip(seen))


def ancestors(people, named):
    rows = []
    for person in people:
        seen, queue = set(), [person]
        for child in queue:
            for parent in child.parents:
                if parent not in seen:
                    seen.add(parent)
                    queue.append(parent)
                    rows.append((person, parent))
    return named(rows)


TABLES = {
    "kin": ("a, b", lambda p: [(p.id, other.id) for other in p.kin]),
    "did": ("a, act, b", lambda p: [(p.id, action, target.id) for action, target in p.done]),
    "trait": ("a, b", lambda p: [(p.id, trait) for trait in p.traits]),
    "friend": ("a, b", lambda p: [(p.id, other.id) for other in p.friends]),
    "parent": ("a, b", lambda p: [(p.id, other.id) for other in p.parents]),
    "valence": ("a, v, b", lambda p: [(p.id, v, other.id) for other, v in p.valence.items()]),
}
RETALIATION_SQL = """
    FROM did JOIN kin ON kin.b = did.b WHERE act IN ('assault', 'extort') AND kin.a != did.a
    AND NOT EXISTS (SELECT 1 FROM trait WHERE trait.a = kin.a AND trait.b = 'forgiving')"""
RETALIATION_LP = """
    did(Y, Act, F), violent(Act), kin(X, F), X != Y, not trait(X, forgiving).
    violent(assault; extort)."""


@dataclass(frozen=True)
class Case:
    title: str
    goal: str
    by_hand: Callable
    sql: str
    asp: str
    reads: tuple[str, ...]
    given: str | None = None
    calls: int = 1


CASES = [
    Case(
        "retaliation, all pairs",
        "retaliates(X, Y)",
        retaliation,
        f"SELECT DISTINCT kin.a, did.a {RETALIATION_SQL}",
        f"out(X, Y) :- {RETALIATION_LP}",
        ("kin", "did", "trait"),
    ),
    Case(
        "retaliation, one offender",
        "retaliates(X, Y)",
        avengers,
        f"SELECT DISTINCT kin.a {RETALIATION_SQL} AND did.a = ?",
        f"out(X) :- given(Y), {RETALIATION_LP}",
        ("kin", "did", "trait"),
        given="Y",
        calls=100,
    ),
    Case(
        "friends of friends",
        "might_meet(X, Y)",
        friends_of_friends,
        """SELECT DISTINCT f.a, g.b FROM friend f JOIN friend g ON g.a = f.b WHERE g.b != f.a
        AND NOT EXISTS (SELECT 1 FROM friend h WHERE h.a = f.a AND h.b = g.b)""",
        "out(X, Y) :- friend(X, F), friend(F, Y), X != Y, not friend(X, Y).",
        ("friend",),
    ),
    Case(
        "argmax",
        "favourite(X, Y)",
        favourites,
        """SELECT a, MIN(b) FROM (SELECT a, MAX(v) AS v FROM valence GROUP BY a)
        JOIN valence USING (a, v) GROUP BY a""",
        """has(X) :- valence(X, _, _).
        top(X, T) :- has(X), T = #max { V : valence(X, V, _) }.
        out(X, F) :- top(X, T), F = #min { G : valence(X, T, G) }.""",
        ("valence",),
    ),
    Case(
        "closure, one start",
        "reaches(X, Y)",
        reachable,
        """WITH RECURSIVE r(b) AS (SELECT b FROM friend WHERE a = ?
        UNION SELECT friend.b FROM r JOIN friend ON friend.a = r.b) SELECT b FROM r""",
        "out(Y) :- given(X), friend(X, Y).  out(Y) :- out(Z), friend(Z, Y).",
        ("friend",),
        given="X",
    ),
    Case(
        "closure, all pairs",
        "ancestor(X, Y)",
        ancestors,
        """WITH RECURSIVE r(a, b) AS (SELECT a, b FROM parent
        UNION SELECT r.a, parent.b FROM r JOIN parent ON parent.a = r.b) SELECT a, b FROM r""",
        "out(X, Y) :- parent(X, Y).  out(X, Y) :- out(X, Z), parent(Z, Y).",
        ("parent",),
    ),
]


def database(people):
    db = sqlite3.connect(":memory:")
    for name, (columns, rows_of) in TABLES.items():
        db.execute(f"CREATE TABLE {name} ({columns})")
        slots = ", ".join("?" for _ in columns.split(","))
        db.executemany(
            f"INSERT INTO {name} VALUES ({slots})", (r for p in people for r in rows_of(p))
        )
        db.execute(f"CREATE INDEX {name}_forward ON {name} ({columns})")
        db.execute(f"CREATE INDEX {name}_backward ON {name} (b, a)")
    db.execute("ANALYZE")
    return db


def on_clingo(case, people, given):
    facts = [f"given({given.id})."] if given else []
    for name in case.reads:
        rows = (row for person in people for row in TABLES[name][1](person))
        facts += [f"{name}({','.join(map(str, row))})." for row in rows]
    control = clingo.Control(["--warn=none"])
    control.add("base", [], "".join(facts) + case.asp + "#show out/1. #show out/2.")
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        symbols = next(iter(models)).symbols(shown=True)
    return [tuple(arg.number for arg in symbol.arguments) for symbol in symbols]


def ids(rows):
    return sorted(tuple(getattr(value, "id", value) for value in row) for row in rows)


def race(runs, seconds):
    """The best time of each run. They take turns, so that they meet the same load."""
    best, results = [float("inf")] * len(runs), [None] * len(runs)
    stop = time.process_time() + seconds
    while True:
        for place, run in enumerate(runs):
            results[place] = None
            start = time.process_time()
            results[place] = run()
            best[place] = min(best[place], time.process_time() - start)
        if time.process_time() > stop:
            return best, results


def each_call(ask, given, subjects):
    """Call `ask` once for each subject, by keyword if there is one to give."""
    match given:
        case "X":
            return [ask(X=subject) for subject in subjects]
        case "Y":
            return [ask(Y=subject) for subject in subjects]
    return [ask()]


def measure(case, people, books, db, seconds):
    """With no `db`, only the rules and the hand-written loop are run."""
    subjects = people[: case.calls] if case.given else [people]
    compiled, *others = (
        partial(each_call, book.prepare(case.goal, case.given or ()), case.given, subjects)
        for book in books
    )

    def by_hand(named, ask=case.by_hand):
        return [ask(subject, named) for subject in subjects]

    def by_sql():
        return [db.execute(case.sql, (s.id,) if case.given else ()).fetchall() for s in subjects]

    loops = [partial(by_hand, each) for each in row_makers([v for v in "XY" if v != case.given])]
    gc.disable()  # Otherwise its long passes fall on the same contestant in every turn.
    (hand, plain, ours), (expected, *answers) = race([*loops, compiled], seconds)
    gc.enable()
    peers = [f"{ours / hand:.2f}", f"{ours / plain:.2f}"]
    if db:
        (sql,), (from_sql,) = race([by_sql], seconds / 3)
        (slow,), (from_reference,) = race(others, 0)
        clingo_run = partial(on_clingo, case, people, case.given and subjects[0])
        (asp,), (from_asp,) = race([clingo_run], 0)
        answers += [from_sql, from_reference, [from_asp]]
        peers += [f"{slow / ours:,.0f}", f"{asp * case.calls / ours:,.0f}", f"{sql / ours:.1f}"]
    for each in answers:
        for got, wanted in zip(each, expected, strict=False):
            assert ids(got) == ids(wanted), f"{case.title}: the answers differ"
    times = [f"{total / case.calls * 1e3:.3g}" for total in (hand, ours)]
    sizes = [f"{len(people):,}", f"{sum(map(len, expected)) / case.calls:,.0f}"]
    return f"| {' | '.join([case.title, *sizes, *times, *peers])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small town, timed once")
    parser.add_argument("--hand-only", action="store_true", help="skip the slow peers")
    parser.add_argument("--seconds", type=float, default=2, help="for each race with the loop")
    options = parser.parse_args()
    columns = ["People", "Rows", "By hand, ms", "Rules, ms", "Rules / hand", "With plain rows"]
    if not options.hand_only:
        columns += ["pyDatalog / rules", "clingo / rules", "SQLite / rules"]
    print(f"| Query | {' | '.join(columns)} |\n| --- |" + " ---: |" * len(columns))
    for size in (120,) if options.quick else (1_200, 12_000):
        people = make_town(size)
        load = partial(Rulebook.from_text, RULES, primitives=primitives(people))
        books, db = [load()], None
        if not options.hand_only:
            books.append(load(backend="pydatalog", budget=10**10))
            db = database(people)
        gc.freeze()
        seconds = 0 if options.quick else options.seconds
        for case in CASES:
            print(measure(case, people, books, db, seconds), flush=True)


if __name__ == "__main__":
    main()
