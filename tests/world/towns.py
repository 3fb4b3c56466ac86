"""What the tests of whole worlds share."""

from functools import cache
from pathlib import Path

from folkways.worldgen import create_society, generate_world

LAW = Path(__file__).with_name("law.dl")


def small_town(setting="prohibition", people=150, seed=4, **options):
    return generate_world(setting, people=people, seed=seed, **options)


@cache
def _settled(kind):
    if kind == "society":
        town = create_society(["<core/wants>", LAW], seed=2)
        for n in range(14):
            town.link(f"p{n}", f"p{(5 * n + 1) % 14}", ["friend", "sibling", "spouse"][n % 3])
    else:
        town = small_town(kind, people=45, mods=[LAW])
    town.advance(95)
    return town


def settled(kind):
    """A society or a small town of one's own, old enough for its first events to be forgotten."""
    return _settled(kind).fork()


def snapshot(world):
    """The bytes of a save, which hold the whole state."""
    return world.dumps()


def first(world, goal, **given):
    """The answer with the lowest ids, so that a test does not lean on the order of answers."""
    rows = world.query(goal, **given)
    return min(rows, key=lambda row: [getattr(value, "id", 0) for value in row])


def mod(folder, text):
    path = folder / "mod.dl"
    path.write_text(text, encoding="utf-8")
    return [path]
