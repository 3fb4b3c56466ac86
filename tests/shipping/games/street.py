"""A game with only a society. It prints what happened, and then how each argument fares.

An argument is a name to import, or `backend=NAME`, or `method=NAME`. The source thus says nothing
of what they need, and PyInstaller's hook cannot see it.
"""

import json
import pkgutil
import sys
from pathlib import Path

import folkways.worldgen as w
from folkways.engine import FolkwaysError, Primitives, Rulebook


class World:
    """The game's own, which must not be taken for that of Folkways."""

    def __init__(self, *friends):
        self.friends = friends


def play():
    society = w.create_society([Path(__file__).with_name("street.dl")], seed=3)
    society.link("ann", "bob", "sibling")
    society.link("bob", "zoë", "friend")
    society.act("assault", "carl", "bob")
    society.act("whistle", "carl", "ann")
    society.advance(3)
    society = w.load_society(society.dumps())
    society.advance(2)
    primitives = Primitives()
    primitives.predicate("+-", name="friend")(lambda world: world.friends)
    book = Rulebook.from_text("#primitive friend(+, -).", primitives=primitives)
    return {
        "opinion": str(society.opinion("ann", "carl")),
        "why": str(society.why("sibling(ann, bob)")),
        "friends": sorted(row.F for row in book.query("friend(W, F)", W=World("di", "ed"))),
        "valences": sorted(society.query("valence(A, B, V)")),
    }


def attempt(argument):
    kind, _, name = argument.rpartition("=")
    try:
        if kind == "backend":
            Rulebook.from_text("p(1).", backend=name).query("p(X)")
        elif kind == "method":
            getattr(w.create_society(), name)("fr")
        else:
            pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        return str(error) if isinstance(error, FolkwaysError) else "absent"
    return "works"


print(json.dumps({"played": play(), **{each: attempt(each) for each in sys.argv[1:]}}))
