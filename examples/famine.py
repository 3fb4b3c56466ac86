"""A blight brings a famine, the famine brings theft and feuds, and it passes.

All of it is in mods/famine.dl. This script starts the blight, and counts what follows.
"""

from collections import Counter
from pathlib import Path

from folkways.worldgen import generate_world

FORTNIGHT = 14
GRUDGES = "resents(A, B), resents(B, A), A < B"

world = generate_world(
    "village", people=300, seed=1, mods=[Path(__file__).parent / "mods/famine.dl"]
)
fortnights, news = [], []
print("  Day  Food costs  Starving  Thefts  Blows  Pairs at feud")
for number in range(14):
    if number == 2:
        news.append(world.act("blight", world.player).event)
    events = [event for _ in range(FORTNIGHT) for event in world.tick().events]
    news += [event for event in events if event.action.startswith("famine")]
    count = Counter(event.action for event in events)
    price, starving = world.market.price("food"), len(world.query("starving(P)"))
    thefts, blows = count["steal_food"], count["assault"] + count["ambush"]
    feuds = len(world.query(GRUDGES))
    fortnights.append((price, starving, thefts, blows, feuds))
    print(f"{world.day:5} {price:11.2f} {starving:9} {thefts:7} {blows:6} {feuds:14}")

print(", ".join(f"{event.action} on day {event.day}" for event in news))
