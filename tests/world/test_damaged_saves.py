"""A stranger's save is refused on loading, unless it will play."""

import struct
import zlib
from copy import deepcopy
from functools import cache

import msgspec
import pytest
from world.towns import mod, settled, small_town

from folkways.engine import SaveError
from folkways.engine.saves import limits
from folkways.worldgen import create_society, load_society, load_world

HEADER = b"FOLKWAYS\0\0\0\2"
NAN = float("nan")


@cache
def evening():
    """The unpacked save of a town whose tavern is open, with a patron in the queue."""
    world = small_town(people=60)
    world.tavern.self_service = False
    world.advance(3)
    world.act("kill", world.player, next(each for each in world.people if each.role is None))
    world.tavern.advance(3600)
    for person in world.people:
        if person.role and person is not world.tavern.keeper and not world.tavern.queue:
            world.tavern.admit(person)
            world.tavern.advance(3600)
    assert world.tavern.queue
    return unpacked(world.dumps())


def unpacked(save):
    return msgspec.msgpack.decode(zlib.decompress(save[12:]))


def packed(data):
    return HEADER + zlib.compress(msgspec.msgpack.encode(data))


def edited(path, value, original=None):
    """In `path`, `*` is a table's first key. A callable is given the old value."""
    here = data = deepcopy(original or evening())
    for part in path.split("."):
        key = next(iter(here)) if part == "*" else int(part) if isinstance(here, list) else part
        table, here = here, here[key]
    table[key] = value(here) if callable(value) else value
    return packed(data)


def reseated(slot):
    def edit(slots):
        first, second, *_ = [place for place, each in enumerate(slots) if each is not None]
        slots[first] = slots[second] if slot == "shared" else slot
        return slots

    return edit


def ending_in(value):
    """For a column of repeats: gives its last row another value."""
    return lambda column: {
        "distinct": [*column["distinct"], value],
        "places": [*column["places"][:-1], len(column["distinct"])],
    }


def first_as_second(packed):
    return packed[4:8] + packed[4:]


def knowing_themselves(social):
    known = social["graph"]["known"]
    known["packed"] = struct.pack("<I", social["present"][0]) + known["packed"][4:]
    return social


def twice(items):
    return items + items[-1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "value"),
    [
        *[("social.day", day) for day in (2**62, -1, 1)],
        *[("town.people.slots", reseated(slot)) for slot in (10**9, -1, None, "shared")],
        *[("town.people.roles", ending_in(role)) for role in ("king", "farmer")],
        ("town.people.born.-1", 99),
        *[("town.people.removed", numbers) for numbers in ([0], [10**9])],
        ("town.files", {}),
        ("town.files.*", "["),
        ("town.files.*", lambda text: text + "\n" * 2_000_000),
        *[("position", place) for place in (["wants", -1], ["nothing", 0])],
        *[("social.players", players) for players in ([], [-1], twice)],
        *[(f"social.{table}", twice) for table in ("present", "died", "events.ids")],
        *[(f"social.{table}", []) for table in ("present", "died", "parents.people", "events.ids")],
        ("social.spouses.people", lambda people: people[::-1]),
        ("social.children.others.items", lambda children: children[::-1]),
        ("social.next_event", lambda number: number + 1),
        ("social.remembered_from", 0),
        ("social.events.causes.0", 1),
        ("social.events.actors.0", -1),
        ("social.events.days", ending_in(99)),
        ("social.events.details.0", 10**12),
        *[("social.events.values.0", v) for v in ({"list": []}, [-1], {"what": 1}, [])],
        ("social.agenda.0.2", "someone"),
        ("social.agenda.0.5", [["hop", "x"]]),
        ("social.agenda.0.8", 10**9),
        ("social", knowing_themselves),
        *[(f"social.graph.{end}.packed", first_as_second) for end in ("known", "knowers")],
        *[(f"social.graph.{end}.sizes.0", 10**12) for end in ("known", "knowers")],
        ("social.graph.pairs", lambda pairs: [None] * len(pairs)),
        ("social.graph.pairs", lambda pairs: [each and 10**6 for each in pairs]),
        ("social.graph.relationships.lapses.0", {"no link": 9}),
        ("social.graph.relationships.favours.0", -1),
        ("social.graph.relationships.histories.items", lambda items: [None] * len(items)),
        ("social.graph.kinds.0.2", [10**6]),
        ("social.graph.contexts", [[0, 0, {"dict": []}]]),
        ("social.graph.elements.deltas.0", NAN),
        *[("social.graph.elements.wordings.0", number) for number in (-1, 10**6)],
        ("social.graph.elements.events.0", 10**6),
        ("social.facts.sources.values", lambda values: [None] * len(values)),
        ("social.facts.sources.sentences", ending_in([99])),
        ("social.wordings.0.0", [99]),
        *[("systems.life", target) for target in (10**12, 0, -5, "many")],
        *[("systems.wants", today) for today in ([2**60, 0], [-1, 0])],
        ("systems", lambda systems: {k: v for k, v in systems.items() if k != "market"}),
        ("systems.market.window", 1_000_000),
        ("systems.market.town", False),
        ("systems.shops", twice),
        ("systems.shops.0.0", -1),
        ("systems.shops.0.1", "king"),
        ("systems.shops.0.2.now", 99.0),
        ("systems.shops.0.2.spread", 0.0),
        ("systems.shops.0.2.shelves", {}),
        ("systems.shops.0.2.shelves.*.high", 0),
        ("systems.shops.0.2.shelves.*.time", NAN),
        ("systems.shops.0.2.shelves.*.sales.doubt", 10**9),
        *[("systems.tavern.keeper", keeper) for keeper in (-1, None)],
        ("systems.tavern.day", 99),
        *[("systems.tavern.callers", [caller]) for caller in ([10**6, 0.0], [0, NAN])],
        ("systems.tavern.costs", {}),
        ("systems.tavern.costs.*.first", 0.0),
        ("systems.tavern.prices", {"nectar": 1.0}),
        ("systems.tavern.tabs", {}),
        ("systems.tavern.tabs.*.waited", NAN),
        ("systems.tavern.deeds", [{"action": "drink", "actor": 10**6}]),
        ("systems.tavern.room.menu.items", {}),
        ("systems.tavern.room.queue", []),
        ("systems.wants", [1, 0, 2]),
        *[("systems.wants.3", focus) for focus in ([[-1], 0.5], [[10**6], 0.5], [[1], NAN])],
        ("systems.tavern.room.tickets", 0),
        ("systems.tavern.room.visits.*.due", NAN),
        ("systems.tavern.room.visits.*.consumed", {"beer": -9}),
    ],
)
def test_an_edit_that_could_not_be_played_is_refused(path, value):
    with pytest.raises(SaveError, match="<save>: the save is damaged"):
        load_world(edited(path, value))


@pytest.mark.parametrize("system", [None, "shops", "tavern", "wants", "life"])
def test_a_system_that_the_save_lacks_starts_afresh(system):
    world = load_world(edited("systems", lambda all: {k: all[k] for k in all if k != system}))
    world.tavern.self_service = True
    world.advance(3)
    assert world.shops and world.tavern.keeper and len(world.people) >= 55
    assert load_world(world.dumps()).day == 6


def test_a_trait_that_the_setting_lacks_does_not_stop_the_tavern():
    def cursed(personalities):
        return [[*each, "cursed"] for each in personalities]

    world = load_world(edited("town.people.traits.distinct", cursed))
    world.tavern.self_service = True
    assert any(world.tick().news("tavern") for _ in range(3))


@pytest.mark.slow
def test_a_day_opens_at_every_step(tmp_path):
    world = small_town(people=35)
    rules = "goes_out(P) :- person(P).\ndies(E, P) :- event(E, kill, _, P, _)."
    world.reload(rules=mod(tmp_path, rules))
    world.advance(2)
    world.act("kill", world.player, world.shops[0].keeper)
    world.tick(budget_ms=0)
    while world.paused:
        save = world.dumps()
        assert load_world(save).dumps() == save
        world.tick(budget_ms=0)


def array_of(item, count):
    return b"\x81\xa6social\x81\xa7members\xdd" + struct.pack(">I", count) + item * count


@pytest.fixture
def a_tenth(monkeypatch):
    """Of the free memory, to keep these tests quick."""
    monkeypatch.setattr(limits, "FREE_MEMORY", limits.FREE_MEMORY // 10)


@pytest.mark.parametrize(
    ("item", "count"), [(b"\x90", 10**6), (b"\x80", 10**6), (b"\0", 3 * 10**7)]
)
def test_a_small_file_that_stands_for_too_much_is_refused(item, count, a_tenth):
    with pytest.raises(SaveError, match="more data than the limit"):
        load_world(HEADER + zlib.compress(array_of(item, count)))


@pytest.mark.slow
def test_repetitive_data_is_written_so_that_it_opens_and_a_budget_opens_any(a_tenth):
    society, grid = create_society(), [[]] * 120_000
    society.link("a", "b")
    society.context("a", "b")["grid"] = grid
    save = society.dumps()
    assert load_society(save).context("a", "b")["grid"] == grid
    with pytest.raises(SaveError, match="budget=400_000_000"):
        load_society(packed(unpacked(save)))
    assert load_society(packed(unpacked(save)), budget=400_000_000).people == ["a", "b"]


def test_rows_that_come_to_far_more_than_their_tokens_are_refused(a_tenth):
    with pytest.raises(SaveError, match="more data than the limit"):
        load_world(edited("social.events.ids", [1] * 500_000))


@pytest.mark.parametrize(
    ("path", "swollen"),
    [
        ("social.graph.kinds", lambda kinds: [[each[0], 0, [0] * 40_000] for each in kinds]),
        ("social.graph.relationships.links.distinct", lambda all: [[""] * 400_000 for _ in all]),
    ],
)
def test_a_long_value_that_many_rows_share_counts_for_each(path, swollen, a_tenth, monkeypatch):
    monkeypatch.setattr(limits.Limits, "may_decode", lambda *_: True)
    with pytest.raises(SaveError, match="more data than the limit"):
        load_world(edited(path, swollen))


def columns_in(data, path=""):
    """The path of every list that is not empty, through tables and lists of tables."""
    if isinstance(data, dict):
        return [each for key in data for each in columns_in(data[key], f"{path}.{key}")]
    if isinstance(data, list) and data and isinstance(data[0], dict) and "cells" in data[0]:
        fullest = max(data, key=lambda table: len(table["cells"]["serials"]))
        return columns_in(fullest, f"{path}.{data.index(fullest)}")
    return [path] if isinstance(data, list | bytes) and data else []


@pytest.mark.slow
@pytest.mark.parametrize("part", ["graph", "events", "secrets", "facts", "parents"])
def test_a_column_that_is_cut_short_is_refused(part):
    data = unpacked(settled("prohibition").dumps())
    paths = columns_in(data["social"][part], f"social.{part}")
    assert paths
    for path in paths:
        if not path.endswith(("triggered", "contexts", "tables")) or "elements" in path:
            with pytest.raises(SaveError, match="the save is damaged"):
                load_world(edited(path, lambda column: column[:-1], data))


def test_long_bytes_are_not_taken_for_many_values(a_tenth):
    society = create_society()
    society.link("a", "b")
    society.context("a", "b")["map"] = b"\x90" * 5_000_000
    assert len(save := society.dumps()) < 100_000
    assert len(load_society(save).context("a", "b")["map"]) == 5_000_000


def test_rules_that_repeat_without_end_are_refused_but_not_comments():
    with pytest.raises(SaveError, match="more rules than the limit"):
        load_world(edited("rules.files.*.text", lambda text: text + "p(X) :- person(X).\n" * 10**6))
    assert load_world(edited("rules.files.*.text", lambda text: text + "% note\n" * 10**5)).day == 3


def test_values_chosen_to_share_one_hash_are_refused():
    clashing = [{"int": hex(n * (2**61 - 1))} for n in range(5000)]
    with pytest.raises(SaveError, match="the same hash"):
        load_world(edited("social.events.values.0", {"frozenset": clashing}))
