"""Twins, and saves as bytes."""

import copy
import io
from dataclasses import dataclass, field

import numpy as np
import pytest
from hypothesis import given, settings
from world.calls import TOWN, calls, play
from world.test_rewind import Counter, answers
from world.towns import mod, settled

from folkways.engine import InputError, Primitives, SaveError
from folkways.worldgen import create_society, load_society, load_world


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(calls(TOWN), calls(TOWN, 6))
def test_a_twin_and_a_load_have_the_same_future_and_touch_nothing(before, after):
    world = settled("village")
    play(world, before)
    saved = world.dumps()
    copies = [world.fork(), load_world(saved)]
    for each in copies:
        assert (each.dumps(), answers(each)) == (saved, answers(world))
        each.tick()
        play(each, after)
        each.tick()
    assert world.dumps() == saved
    world.tick()
    play(world, after)
    world.tick()
    assert [each.dumps() for each in copies] == [world.dumps()] * 2


def test_someone_is_found_by_their_id():
    world = settled("village")
    kept, gone = world.people[3], world.people[4]
    world.remove(gone)
    assert world.person(kept.id) is world.person(f"#{kept.id}") is kept
    assert world.person(np.int32(kept.id)) is kept
    for id in (gone.id, -1, 10**30):
        with pytest.raises(InputError, match=f"unknown person `#{id}`"):
            world.person(id)
    for other in (True, 3.0, None):
        with pytest.raises(InputError, match="must be text"):
            world.person(other)


def test_a_twins_people_are_its_own_with_the_same_ids():
    world = settled("village")
    twin, person = world.fork(), world.people[3]
    assert [p.id for p in twin.people] == [p.id for p in world.people]
    assert not set(twin.people) & set(world.people)
    twin.act("kill", twin.player, twin.person(f"#{person.id}"))
    assert person.alive
    prepared, related = twin.rules.prepare("age(P, A)", ["P"]), twin.rules.relation("age", (0,))
    for ask in (twin.query, twin.why, twin.why_not, twin.watch, lambda _, P: prepared(P=P)):
        with pytest.raises(InputError, match="not in this world"):
            ask("age(P, A)", P=person)
    for ask in (related, twin.cash):
        with pytest.raises(InputError, match="not in this world"):
            ask(person)


def test_a_fork_takes_the_games_code_as_a_load_does(tmp_path):
    counter, own = Counter(), Counter()
    society = create_society(systems=[counter])
    society.advance(2)
    with pytest.raises(SaveError, match="systems= lacks counter"):
        society.fork()
    with pytest.raises(InputError, match="its own `counter`"):
        society.fork(systems=[counter])
    twin = society.fork(systems=[own], mods=mod(tmp_path, "motto(twin)."), backend="pydatalog")
    twin.tick()
    assert (counter.days, own.days) == ([1, 2], [1, 2, 3])
    assert twin.query("motto(M)") == [("twin",)] and not society.rules.defines("motto")


@dataclass(eq=False)
class Knight:
    id: str
    court: object = field(default=None, repr=False)


def test_the_games_objects_are_shared_found_by_key_or_deeply_copied():
    society = create_society(primitives=Primitives(key=lambda k: k.id, label=lambda k: k.id))
    kay, bors, others = Knight("Kay", society), Knight("Bors"), [Knight("Kay"), Knight("Bors")]
    society.act("insult", kay, bors)
    assert society.fork().people == [kay, bors]
    assert society.fork(objects=others).people == others
    new_bors, new_kay = copy.deepcopy([bors, kay])
    assert new_kay.court.people == [new_kay, new_bors] != [kay, bors]
    assert str(new_kay.court.opinion(new_bors, new_kay)) == str(society.opinion(bors, kay))


def test_deepcopy_forks_a_world_with_its_systems():
    world, counter = settled("village"), Counter()
    world.add_system(counter)
    me, twin, own = copy.deepcopy((world.player, world, counter))
    assert me is twin.player is not world.player
    twin.tick()
    assert (counter.days, own.days) == ([], [96])
    world.tick()
    assert twin.dumps() == world.dumps()


def test_what_a_game_holds_is_copied_with_its_world():
    world = settled("village")
    outcome = world.act("insult", world.player, world.people[0])
    held = [world.watch("did(A, kill, B)"), world, world.shops[0], world.market, outcome]
    watch, twin, shop, market, outcome = copy.deepcopy(held)
    twin.act("kill", twin.player, twin.people[1])
    assert len(watch.rows) == len(held[0].rows) + 1
    assert (shop, market, outcome[0].toward) == (twin.shops[0], twin.market, twin.player)


def test_a_save_can_lie_inside_a_games_own_file():
    world, society, file = settled("village"), settled("society"), io.BytesIO()
    file.write(b"head")
    world.save(file)
    society.save(file)
    file.write(b"tail")
    assert file.getvalue() == b"head" + world.dumps() + society.dumps() + b"tail"
    file.seek(4)
    assert load_world(file).dumps() == world.dumps()
    assert load_society(file).dumps() == load_society(memoryview(society.dumps())).dumps()
    assert file.read() == b"tail"


def test_a_text_file_or_other_bytes_are_refused():
    for call in (create_society().save, load_society):
        with pytest.raises(InputError, match="open binary file"):
            call(io.StringIO())
    with pytest.raises(SaveError, match="not a Folkways save"):
        load_world(b"village.folk")


def test_a_fault_in_the_games_code_is_not_called_damage():
    class Broken(Counter):
        def restore(self, state):
            raise KeyError("mine")

    society = create_society(systems=[Counter()], primitives=Primitives(key=lambda k: k.id))
    society.add(Knight("Kay"))
    with pytest.raises(KeyError, match="mine"):
        load_society(society.dumps(), systems=[Broken()], objects=lambda key: Knight(key))
    with pytest.raises(KeyError, match="mine"):
        society.fork(systems=[Broken()])
    with pytest.raises(TypeError):
        load_society(society.dumps(), systems=[Counter()], objects=lambda key: key + 1)
