"""Rules and a society, with numbers past 32 bits: `feud OUTPUT [SAVE]`.

It founds a society or opens SAVE, plays a month, writes OUTPUT, and prints what it saw.
"""

import json
import sys
from pathlib import Path

from folkways.engine import FolkwaysError, Primitives, Rulebook
from folkways.worldgen import create_society, load_society

RULES = """
#include <core>.
#include <core/chronicle>.
#state owed(person) -> number = 0.

wants(P, insult, Q, 3) :- valence(P, Q, V), V < 0.
wants(P, gift, Q, 1) :- link(P, Q, friend).
adds(E, owed(P), 5000000000, 400) :- event(E, gift, _, P, _), #chance(0.5, kept, E).

%! {Actor} attacked {Victim}
notable(E, 5) :- event(E, assault, Actor, Victim, _).
"""
PEOPLE = ["zoë", *(f"p{number}" for number in range(19))]


def rules():
    text = """
    #primitive below(+, -).
    reach(A, B) :- step(A, B).
    reach(A, C) :- step(A, B), reach(B, C).
    total(N) :- N = #sum { B * 4294967296, B : reach(0, B) }.
    """ + "".join(f"step({number}, {number + 1}). " for number in range(500))
    game = Primitives()
    game.predicate("+-", name="below")(lambda number: iter(range(number)))
    book = Rulebook.from_text(text, primitives=game, budget=2**40)
    return {
        "total": book.query("total(N)")[0].N,
        "below": [len(book.query(f"below(10, {number})")) for number in (3, 30)],
        "why": str(book.why("reach(0, 2)")),
    }


def found():
    Path("feud.dl").write_text(RULES, encoding="utf-8")
    society = create_society(["feud.dl"], seed=2**63 + 5)
    for number, person in enumerate(PEOPLE):
        society.link(person, PEOPLE[number - 1], "friend" if number % 2 else "sibling")
    return society


society = load_society(sys.argv[2], budget=2**40) if sys.argv[2:] else found()
watch = society.watch("valence(A, B, V), V < 0")
society.act("assault", "p9", "zoë")
with society.supposing():
    society.act("assault", "p3", "p12")
society.advance(30)
society.fork().advance(1)
society.save(sys.argv[1])
seen = {
    **rules(),
    "day": society.day,
    "grudges": sorted(map(tuple, watch.rows)),
    "owed": sorted(map(tuple, society.query("owed(P, N), N > 0"))),
    "chronicle": [entry.text for entry in society.chronicle()],
    "why not": str(society.why_not("sibling(p3, p12)")),
}
try:
    from folkways.worldgen import generate_world  # noqa: F401

    lacks = None
except FolkwaysError as error:
    lacks = str(error)
print(json.dumps({"seen": seen, "bits": sys.maxsize.bit_length() + 1, "lacks": lacks}))
