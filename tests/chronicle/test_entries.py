"""What enters the chronicle, how it reads, and how long it stays."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pytest

from folkways.engine import InputError, Primitives, RuleError, SaveError
from folkways.worldgen import create_society, load_society, load_world

POISON = """
violent(poison).
%! {Actor} poisoned {Victim}
notable(E, 8) :- event(E, poison, Actor, Victim, _).
"""
WEIGHED = """
action(deed).
notable(E, Weight) :- event(E, deed, _, _, _), detail(E, weight, Weight).
"""
FORMAT_1 = Path(__file__).parents[1] / "world" / "saves" / "format-1.folk"


def ids(entries):
    return [each.id for each in entries]


def test_an_entry_outlasts_its_event_which_is_forgotten_as_before(street):
    society = street(POISON)
    society.advance(2)
    society.act("chat", "ann", "dan")
    society.act("poison", "carl", "bob")
    assert society.query("retaliates(ann, carl)")
    society.advance(200)
    assert society.query("did(A, B, C)") == society.query("retaliates(A, B)") == []
    (entry,) = society.chronicle()
    assert (entry.id, entry.day, entry.action) == (2, 2, "poison")
    assert (entry.actor, entry.target, entry.causes) == ("carl", "bob", ())
    assert (entry.text, entry.weight) == ("carl poisoned bob", 8)
    assert society.query("chronicle(E, Action, A, B, Day)") == [(2, "poison", "carl", "bob", 2)]


def test_it_is_read_by_person_and_by_day(street):
    society = street("""
        action(bequeath).
        %! {A} left it all to {Heir}
        notable(E, 1) :- event(E, bequeath, A, _, _), sibling(A, Heir).
    """)
    for action, people in (("assault", "carl bob"), ("steal", "dan carl"), ("bequeath", "bob")):
        society.tick()
        society.act(action, *people.split())
    assert ids(society.chronicle("carl")) == [1, 2]
    assert ids(society.chronicle("ann")) == [3]
    assert ids(society.chronicle(since=2)) == [2, 3]
    assert ids(society.chronicle(person="bob", until=2)) == [1]
    assert society.chronicle(since=3, until=2) == society.chronicle("stranger") == []


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("%! own\nnotable(E, 1) :- event(E, kill, _, _, _).", [("own", 1)]),
        ("notable(E, 0) :- event(E, kill, _, _, _).", []),
        ("notable(E, 2) :- event(E, kill, _, _, _).", [("carl kill bob", 2)]),
        (
            "%! heavy\nnotable(E, 5) :- event(E, kill, _, _, _).\n"
            "%! light\nnotable(E, 4) :- event(E, kill, _, _, _).",
            [("heavy", 5)],
        ),
    ],
)
def test_a_users_rule_comes_first_and_then_the_heaviest(street, rules, expected):
    society = street(rules)
    society.act("kill", "carl", "bob")
    assert [(each.text, each.weight) for each in society.chronicle()] == expected


def test_a_preview_and_a_prevented_act_leave_nothing(street):
    society = street()
    heard = []
    society.subscribe("entry", heard.append)
    society.preview("assault", "carl", "bob")
    with pytest.raises(InputError):
        society.act("assault", "carl", "carl")
    assert society.chronicle() == heard == []
    society.act("assault", "carl", "bob")
    assert heard == society.chronicle() != []


def test_the_least_notable_go_first_and_the_oldest_among_equals(street):
    society = street(WEIGHED + "chronicle_size(3).")
    kept = []
    for weight in (5, 2, 2, 9, 1, 5, 5):
        society.act("deed", "ann", weight=weight)
        kept.append(ids(society.chronicle()))
    assert kept[2:] == [[1, 2, 3], [1, 3, 4], [1, 3, 4], [1, 4, 6], [4, 6, 7]]


def test_a_dropped_entry_hands_its_causes_on(street):
    society = street(
        WEIGHED
        + """
        chronicle_size(2).
        follows(E, deed, A, nobody, 1) with weight = 1 :-
            event(E, deed, A, _, _), detail(E, weight, 8).
        follows(E, deed, A, nobody, 1) with weight = 9 :-
            event(E, deed, A, _, _), detail(E, weight, 1).
        """
    )
    society.act("deed", "ann", weight=8)
    society.advance(2)
    assert [(each.id, each.causes) for each in society.chronicle()] == [(1, ()), (3, (1,))]


def test_the_chronicle_changes_nothing_that_happens(tmp_path, mod):
    def play(*rules):
        society = create_society(["<core/wants>", "<core/gossip>", *rules], seed=5)
        for one, other in ("ab", "bc", "cd", "de"):
            society.link(one, other, "sibling")
        society.act("assault", "x", "c")
        return [society.tick().events for _ in range(120)]

    assert play() == play(mod())


def test_without_the_module_its_names_are_the_users_own(tmp_path):
    (tmp_path / "old.dl").write_text(
        "#include <core>.\nnotable(ann, 3).\nchronicle(a, b).\nled_to(x, y).\nstory(z, z, z)."
    )
    for more in ([], ["<core/chronicle>"]):
        society = create_society([tmp_path / "old.dl", *more])
        society.act("assault", "carl", "bob")
        assert society.query("led_to(A, B), chronicle(C, _), notable(D, _)") == [
            ("x", "y", "a", "ann")
        ]
    assert ids(society.chronicle()) == [1]
    with pytest.raises(InputError, match="keep no chronicle: add `#include <core/chronicle>"):
        create_society([tmp_path / "old.dl"]).chronicle()


def test_it_pauses_without_the_module_and_catches_up_with_it(street, mod):
    society = street()
    society.act("assault", "carl", "bob")
    society.reload(rules=["<core>"])
    society.act("steal", "carl", "bob")
    assert ids(society.chronicle()) == [1]
    society = load_society(society.dumps(), mods=["<core/chronicle>"])
    assert ids(society.chronicle()) == [1, 2]
    society.reload(mods=[mod("notable(E, 1) :- event(E, _, _, _, _).", "more.dl")])
    assert ids(society.chronicle()) == [1, 2]


@pytest.mark.slow
def test_a_format_1_save_begins_its_chronicle_from_the_events_that_it_holds(mod):
    plain = load_world(FORMAT_1)
    listed = {
        "birth",
        "wedding",
        "arrival",
        "death",
        "assault",
        "extort",
        "ambush",
        "steal",
        "kill",
    }
    held = [row for row in plain.query("event(E, A, _, _, D)") if row.A in listed]
    assert held
    world = load_world(FORMAT_1, mods=["<core/chronicle>"])
    assert [(e.id, e.action, e.day) for e in world.chronicle()] == sorted(held)
    assert all(
        each.actor.name in each.text or each.action == "wedding" for each in world.chronicle()
    )
    world.advance(3)
    assert load_world(world.dumps()).dumps() == world.dumps()


@dataclass(frozen=True)
class Thing:
    name: str


def test_it_keeps_none_of_the_games_things_and_only_the_name_of_the_removed(mod):
    game = Primitives(label=lambda each: getattr(each, "name", None), key=lambda each: each.name)
    rule = """
        %! {A} struck {B} with {Weapon}
        notable(E, 3) :- event(E, assault, A, B, _), detail(E, weapon, Weapon).
    """
    society = create_society([mod(rule)], primitives=game)
    hero, goblin = Thing("Hero"), Thing("Goblin")
    society.act("assault", hero, goblin, weapon=Thing("a ladle"), blows=3)
    society.advance(200)
    society.remove(goblin)
    loaded = load_society(society.dumps(), primitives=game, objects=[hero])
    for each in (society, loaded):
        (entry,) = each.chronicle(hero)
        assert entry.text == "Hero struck Goblin with a ladle"
        assert (entry.details, entry.people) == ((("blows", 3),), (hero,))
        assert each.query("chronicle(E, _, _, _, _)") == []


def test_plain_ids_read_by_their_labels_and_an_amount_is_nobody(mod):
    rule = """
        %! {A} took {Amount} from {B}
        notable(E, 3) :- event(E, steal, A, B, _), detail(E, amount, Amount).
    """
    names = {1: "Ann", 2: "Bob", 3: "Cy"}
    society = create_society([mod(rule)], primitives=Primitives(label=names.get), people=names)
    society.act("steal", 1, 2, amount=3)
    assert [each.text for each in society.chronicle(1)] == ["Ann took 3 from Bob"]
    assert society.chronicle(3) == []


def test_bad_input_is_named(street):
    society = street("notable(E, heavy) :- event(E, gift, _, _, _).")
    with pytest.raises(RuleError, match=r"mod.dl:3.*argument 2 must be a number"):
        society.act("gift", "ann", "bob")
    with pytest.raises(InputError, match="since must be a whole number"):
        society.chronicle(since="May")
    with pytest.raises(InputError, match="has no entry 7"):
        society.causes_of(7)


@pytest.mark.parametrize(
    ("place", "value", "problem"),
    [(0, 9, "not numbered in order"), (7, [1], "impossible cause"), (9, [], "its own actor")],
)
def test_a_damaged_entry_is_refused(street, place, value, problem):
    society = street()
    society.act("assault", "carl", "bob")
    saved = society.dumps()
    data = msgspec.msgpack.decode(zlib.decompress(saved[12:]))
    data["social"]["chronicle"]["entries"][0][place] = value
    with pytest.raises(SaveError, match=problem):
        load_society(saved[:12] + zlib.compress(msgspec.msgpack.encode(data)))
