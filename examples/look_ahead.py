"""A character looks two moves ahead, by trying each pair of moves and taking it back.

Carl has beaten Bob, and wants Bob's sister Ann to hear him out. He tries everything that he or his
friend Dot could do today and then a week later, and the town notices none of it.
"""

from itertools import product

from folkways.engine import InputError
from folkways.worldgen import create_society

society = create_society()
society.link("ann", "bob", "sibling")
society.link("dot", "ann", "friend")
society.act("assault", "carl", "bob")
society.subscribe(
    "event", lambda event: print(f"day {event.day}: {event.actor} does {event.action}")
)

MOVES = {
    "apologise to Ann": lambda: society.act("apologise", "carl", "ann"),
    "give Ann a gift": lambda: society.act("gift", "carl", "ann"),
    "give Bob a gift": lambda: society.act("gift", "carl", "bob"),
    "have Dot vouch": lambda: society.act("vouch", "dot", "ann", on_behalf_of="carl"),
    "threaten Ann": lambda: society.act("extort", "carl", "ann"),
}


def play(first, second):
    MOVES[first]()
    society.advance(days=7)
    MOVES[second]()
    return society.opinion("ann", "carl").valence


def foresee(plan):
    with society.supposing():
        try:
            return play(*plan)
        except InputError:  # The rules prevent one of the moves.
            return float("-inf")


print(f"Ann feels {society.opinion('ann', 'carl').valence:+} toward Carl.")
foreseen = {plan: foresee(plan) for plan in product(MOVES, repeat=2)}
best = max(foreseen, key=foreseen.get)
print(f"Of {len(foreseen)} plans the best is to {best[0]}, then {best[1]}: {foreseen[best]:+}.")
print(f"It is still day {society.day}. Now for real:")
print(f"Ann feels {play(*best):+} toward Carl.")
