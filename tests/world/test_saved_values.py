"""What is accepted is saved and comes back equal, or is refused at once."""

import enum
from collections import OrderedDict, defaultdict, namedtuple
from dataclasses import dataclass
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from world.towns import mod, settled

from folkways.engine import InputError, Primitives, RuleError, SaveError
from folkways.worldgen import create_society, load_society, load_world

Spot = namedtuple("Spot", "name at")
Weapon = enum.StrEnum("Weapon", "AXE")
Rank = enum.IntEnum("Rank", "PAGE SQUIRE")
Mood = enum.Enum("Mood", {"GRIM": "grim"}, type=str)
Suit = enum.Enum("Suit", "HEARTS")
SAYS = "%! said {V}\nreacts(E, T, A, x, 1, 9) :- event(E, say, A, T, _), detail(E, v, V)."
BROKEN = "caf\udce9"


class Word(str):
    __slots__ = ()


@dataclass(eq=False)
class Knight:
    name: str


SCALARS = st.one_of(
    st.sampled_from([None, True, 1, 1.0, 0, -0.0, 0.0, False, 2**63, -(2**64), 10**400, BROKEN]),
    st.sampled_from([Weapon.AXE, Rank.PAGE, Mood.GRIM, Word("w"), np.True_, np.bytes_(b"x")]),
    st.sampled_from([np.str_("hat"), np.float32(0.1), np.float64(1), np.uint64(2**64 - 1)]),
    st.integers(),
    st.floats(allow_nan=False),
    st.text(st.characters(), max_size=3),
    st.binary(max_size=2),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.tuples(inner) | st.builds(Spot, inner, inner) | st.frozensets(inner, max_size=1)
    ),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def talkers(tmp_path_factory):
    return create_society(mod(tmp_path_factory.mktemp("rules"), SAYS))


def said(society):
    return [(each.reason, each.event.detail("v")) for each in society.opinion("b", "a").history]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(VALUES, min_size=1, max_size=4))
def test_details_sentences_and_context_come_back(talkers, values):
    with talkers.supposing():
        for value in values:
            talkers.act("say", "a", "b", v=value)
        talkers.context("b", "a")["all"] = values
        loaded = load_society(talkers.dumps())
        assert repr([reason for reason, _ in said(loaded)]) == repr([r for r, _ in said(talkers)])
        assert [value for _, value in said(loaded)] == values == loaded.context("b", "a")["all"]


def test_equal_values_that_read_differently_stay_apart(talkers):
    society = talkers.fork()
    for value in (1, True, 0.0, -0.0, (1,), (True,), Spot("a", 1), ("a", 1), 10**5000):
        society.act("say", "a", "b", v=value)
    words = ["1", "True", "0", "-0", "(1)", "(True)", "Spot(name='a', at=1)", "(a, 1)"]
    reasons = [reason for reason, _ in said(load_society(society.dumps()))]
    assert reasons == [f"said {each}" for each in (*words, "about 1e5000")]


@pytest.mark.parametrize(
    "person", [Weapon.AXE, Rank.SQUIRE, np.str_("x"), np.int8(3), Spot("x", 1), BROKEN, 10**30]
)
def test_people_come_back_equal(person):
    society = create_society()
    society.act("insult", person, "bob")
    loaded = load_society(society.dumps())
    assert loaded.people == [person, "bob"]
    assert str(loaded.opinion("bob", person)) == str(society.opinion("bob", person))
    society.remove(person)
    assert str(load_society(society.dumps()).people) == "['bob']"


@pytest.mark.parametrize("word", [Mood.GRIM, np.str_("grim"), Word("grim")])
def test_any_text_will_do_for_a_link_a_norm_or_a_name(word):
    world = settled("village")
    one, other = world.add_person(word, gender=word, age=np.int64(20)), world.player
    world.link(one, other, word, days=3)
    world.add_history(one, other, np.float32(2), word, says=word, norm=word)
    world.from_networkx(nx.DiGraph([(other, world.people[0], {"type": word})]))
    world.act(np.str_("gift"), one, other, **{word: word})
    loaded = load_world(world.dumps())
    assert loaded.dumps() == world.dumps()
    opinion = loaded.opinion(loaded.person("grim"), loaded.player)
    assert "grim" in opinion.links and "+2: grim" in map(str, opinion.history)


def test_a_lone_surrogate_is_refused_where_it_would_name_something(tmp_path):
    world = settled("village")
    world.reload(
        mods=mod(
            tmp_path,
            "meets(E, A, B, T, 9) :- event(E, gift, A, B, _), detail(E, link, T).\n"
            "reacts(E, B, A, N, 1, 9) :- event(E, gift, A, B, _), detail(E, norm, N).",
        )
    )
    me, other, before = world.player, world.people[0], world.dumps()
    for call in (
        lambda: world.link(me, other, BROKEN),
        lambda: world.add_history(me, other, 1, BROKEN),
        lambda: world.add_person(BROKEN),
        lambda: world.act("gift", me, other, **{BROKEN: 1}),
        lambda: world.from_networkx(nx.Graph([(me, other, {"type": BROKEN})])),
    ):
        with pytest.raises(InputError, match="lone surrogate"):
            call()
    for key in ("link", "norm"):
        with pytest.raises(RuleError, match="must be a name"):
            world.act("gift", me, other, **{key: BROKEN})
    assert world.dumps() == before


def test_what_cannot_be_saved_is_refused_by_a_world_and_placed_by_a_society():
    world, deep = settled("village"), ()
    for _ in range(2000):
        deep = (deep,)
    for value in (Suit.HEARTS, Fraction(1, 3), Spot("x", Knight("Kay")), deep):
        with pytest.raises(InputError, match="`item`: cannot save"):
            world.act("gift", world.player, world.people[0], item=value)
    society = create_society()
    society.link("ann", "bob")
    notes = society.context("ann", "bob")
    for value, complaint in ((Suit.HEARTS, "cannot save"), (notes, "it holds itself")):
        notes["card"] = value
        with pytest.raises(SaveError, match=f"a context of ann toward bob: {complaint}"):
            society.dumps()
    notes.clear()
    society.act("gift", "ann", "bob", item=Suit.HEARTS)
    with pytest.raises(SaveError, match="event 1, `gift` by ann on day 0, detail `item`"):
        society.dumps()


def test_an_enum_that_the_key_function_answers_for_need_not_be_handed_back():
    game, knights = Primitives(key=lambda each: each.name), [Knight("Kay"), Knight("AXE")]
    society = create_society(primitives=game)
    society.act("gift", *knights, item=Weapon.AXE, place=Spot("inn", 3))
    for supplied, kind in (([], tuple), ([Spot("inn", 3)], Spot)):
        loaded = load_society(society.dumps(), primitives=game, objects=knights + supplied)
        found = dict(loaded.query("detail(1, Key, Value)"))
        assert found == {"item": "axe", "place": ("inn", 3)} and type(found["place"]) is kind
    society.act("gift", *knights, place=Spot("mill", 4))
    twin = society.fork(objects={"Kay": knights[0], "AXE": knights[1], "inn": Spot("inn", 3)})
    assert twin.query("detail(2, place, Value)") == [(("mill", 4),)]


def test_people_inside_subclasses_are_forked_saved_and_removed():
    world = settled("village")
    me, (one, other) = world.player, world.people[:2]
    world.act("gift", me, one, seen=Spot("inn", other))
    world.context(one, me).update(a=defaultdict(list, seen=[other]), b=OrderedDict(seen=other))
    for twin in (world.fork(), load_world(world.dumps())):
        own = twin.person(f"#{other.id}")
        assert twin.query("event(E, gift, P, _, _), detail(E, seen, V)", P=twin.player)[0][-1] == (
            "inn",
            own,
        )
        notes = twin.context(twin.person(f"#{one.id}"), twin.player)
        assert notes == {"a": {"seen": [own]}, "b": {"seen": own}}
    world.remove(other)
    ((_, spot),) = world.query("event(E, gift, P, _, _), detail(E, seen, V)", P=me)
    notes = world.context(one, me)
    assert spot.at is not other and spot.at.name == other.name
    assert notes == {"a": {"seen": [spot.at]}, "b": {"seen": spot.at}} and notes["a"]["new"] == []
    assert load_world(world.dumps()).dumps() == world.dumps()


@pytest.mark.parametrize(
    "rule", ["reacts(E, B, A, x, N, 9)", "reacts(E, B, A, x, 1, N)", "spends(E, A, B, N)"]
)
def test_numbers_from_rules_are_checked_as_those_from_python_are(rule, tmp_path):
    society = create_society(mod(tmp_path, f"{rule} :- event(E, say, A, B, _), detail(E, n, N)."))
    nan, huge = float("nan"), (1e20, -1e308, 10**20, 10**400, 10**5000, Fraction(10**400))
    for wrong in (nan, np.float32(nan), float("inf"), True, np.True_, np.int64(2**62), "x", *huge):
        with pytest.raises(RuleError, match="must be"):
            society.act("say", "a", "b", n=wrong)
    for right in (np.int8(3), np.float32(0.5), Rank.SQUIRE):
        society.act("say", "a", "b", n=right)
    assert load_society(society.dumps()).dumps() == society.dumps()


def test_a_fraction_of_a_day_is_rounded_up_from_python_as_in_a_rule(tmp_path):
    society = create_society(mod(tmp_path, "reacts(E, B, A, x, 1, 0.25) :- event(E,say,A,B,_)."))
    assert society.act("say", "a", "b")[0].expires == 1
    assert society.add_history("a", "b", 1, "x", days=0.25).expires == 1
    assert society.add_history("a", "b", 1, "x", days=np.float32(2.5)).expires == 3
    for wrong in (0, -0.5, True, float("nan"), float("inf"), "2"):
        with pytest.raises(InputError, match="days must be"):
            society.link("a", "b", days=wrong)


def test_relationships_that_are_nearly_alike_stay_apart(tmp_path):
    rules = tmp_path / "buffs.dl"
    rules.write_text(
        "buff(A, B, warmth, N, forever) :- link(A, B, friend), warmth(A, N).\n"
        "warmth(ann, 5). warmth(bob, 5.5). warmth(cy, 5).",
        encoding="utf-8",
    )
    society = create_society(["<core>", rules])
    for one, other in (("ann", "bob"), ("bob", "cy"), ("cy", "ann")):
        society.link(one, other, "friend")
    society.link("cy", "ann", "neighbour", days=3)
    society.context("ann", "bob")["seen"] = 1

    def opinions(of):
        return [repr((of.opinion(*pair), of.context(*pair))) for pair in of.query("knows(A, B)")]

    for copy in (load_society(society.dumps()), society.fork()):
        assert opinions(copy) == opinions(society)
        assert copy.opinion("bob", "cy").valence - copy.opinion("ann", "cy").valence == 0.5
        copy.advance(3)
        assert copy.opinion("cy", "ann").links == ("friend",)
