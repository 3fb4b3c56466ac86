"""The town on which the engine's own costs are measured, apart from those of the rule modules."""

from folkways.worldgen import generate_world


def basic_town(people, seed, mods=()):
    """A `prohibition` town that is run by its `norms.dl` alone, and any mods."""
    world = generate_world("prohibition", people=people, seed=seed)
    world.reload(rules=["<prohibition/norms>", *mods])
    return world
