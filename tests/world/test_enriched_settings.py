"""In `village` and `prohibition`, a game's act does all that it does under `norms.dl` alone."""

from random import Random

import pytest
from world.towns import first

from folkways.engine import InputError
from folkways.worldgen import create_society, generate_world

pytestmark = pytest.mark.slow

TRIES = 6


def felt(town, act):
    """Each change of feeling, with its length; None if the act is refused."""
    action, people, details = act
    people = [town.person(f"#{each.id}") for each in people]
    details = {k: town.person(f"#{v.id}") if hasattr(v, "id") else v for k, v in details.items()}
    try:
        outcome = town.preview(action, *people, **details)
    except InputError:
        return None
    return {(e.who.id, e.toward.id, e.norm): (e.delta, e.expires) for e in outcome}


@pytest.mark.parametrize("setting", ["village", "prohibition"])
@pytest.mark.parametrize("kind", ["violent", "spiteful", "helpful", "action"])
def test_nothing_new_prevents_hides_or_weakens_an_act(setting, kind, tmp_path):
    """An old mod has declared, as its own, every action that the setting has since gained."""
    norms = f"<{setting}/norms>"
    world = generate_world(setting, people=120, seed=4)
    world.advance(60)
    gained = sorted({*world.actions} - {*create_society([norms]).actions})
    assert gained
    mod = tmp_path / "old.dl"
    mod.write_text(
        "".join(f"{kind}({each}).\n" for each in gained)
        + "reacts(E, W, A, noticed, 1, 9) :- event(E, _, A, _, _), link(W, A, _).\n"
    )
    world.reload(mods=[mod])
    plain = world.fork(rules=[norms, mod])
    rng, everyone = Random(1), [*world.people, world.player]
    troubled = [row.P for row in world.query("jailed(P), person(P)")] or everyone
    for action in plain.actions:
        for attempt in range(TRIES):
            actor, target, other = rng.sample(everyone, 3)
            actor = rng.choice(troubled) if attempt == 1 else actor
            details = {"amount": 1, "to": other, "on_behalf_of": other} if attempt % 2 else {}
            act = action, [actor] if attempt == 0 else [actor, target], details
            if (before := felt(plain, act)) is None:
                continue
            now = felt(world, act)
            assert now is not None, f"{act} is now prevented"
            for key, (delta, expires) in before.items():
                assert key in now, f"{act} no longer causes {key}"
                assert now[key][0] * delta >= delta * delta, f"{act} weakens {key}"
                assert now[key][0] != delta or now[key][1] == expires or now[key][1] > expires


@pytest.mark.parametrize("setting", ["village", "prohibition"])
def test_a_widow_grieves_and_the_killers_gifts_do_not_move_her(setting):
    world = generate_world(setting, people=60, seed=4)
    widow, husband = first(world, "spouse(A, B), person(A), person(B)")
    world.act("kill", world.player, husband)
    world.tick()
    assert world.query("grieving(A, B)", A=widow, B=husband)
    before = world.opinion(widow, world.player).valence
    for _ in range(10):
        world.act("gift", world.player, widow)
    assert world.opinion(widow, world.player).valence == before < -20
