"""`label=` names people whose ids are plain values, and leaves amounts and words alone."""

import pytest

from folkways.engine.logic import Primitives
from folkways.worldgen import create_society, load_society

MOD = """
action(tip).
%! {A} gave {N} as a {Act}
%!says Thank you, {A}.
reacts(E, T, A, thanks, 1, 30) :- event(E, Act, A, T, _), Act = tip, detail(E, amount, N).
"""


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod.dl").write_text(MOD)
    return tmp_path / "mod.dl"


def thanks(society, who, toward):
    (element,) = [each for each in society.opinion(who, toward).history if each.norm == "thanks"]
    return element.reason, element.says


@pytest.mark.parametrize(("hero", "bob"), [(1, 2), ("h", "tip"), (("npc", 1), ("npc", 2))])
def test_history_names_ids_and_reads_the_same_when_loaded(mod, tmp_path, hero, bob):
    game = Primitives(label={hero: "Hero", bob: "Bob"}.get)
    society = create_society(["<core>", mod], primitives=game)
    assert society.preview("assault", hero, bob)[0].reason == "Hero attacked them"
    society.act("tip", hero, bob, amount=1)
    society.save(tmp_path / "save")
    loaded = load_society(tmp_path / "save", primitives=game)
    for each in society, loaded:
        assert thanks(each, bob, hero) == ("Hero gave 1 as a tip", "Thank you, Hero.")
    why = society.why("reacts(_, T, A, thanks, _, _)", T=bob)
    assert why.tooltip().splitlines()[0] == "Hero gave 1 as a tip"
    assert "Bob, Hero, thanks, 1, 30)" in why.text()
    assert society.rules.label(hero, person=True) == "Hero"


def test_a_label_for_every_value_names_only_members(mod):
    society = create_society(["<core>", mod], primitives=Primitives(label=lambda n: f"Knight {n}"))
    society.act("tip", 1, 2, amount=2)
    assert thanks(society, 2, 1)[0] == "Knight 1 gave 2 as a tip"


def test_a_rulebook_tells_the_game_s_ids_from_its_amounts(book_of):
    game = Primitives(label={1: "Hero", 2: "Bob"}.get)
    game.predicate("--", name="knows")(lambda: [(1, 2)])
    game.predicate("+-", name="debt")(lambda person: [2])
    game.function(lambda person: 1, name="gold")
    rules = """%! {X} has {G} and owes {Y} {D}
        owes(X, Y) :- knows(X, Y), G = gold(X), debt(X, D), D > 0."""
    book = book_of(rules, primitives=game)
    assert book.why("owes(X, Y)").tooltip() == "Hero has 1 and owes Bob 2"
    assert "gold(Hero) is 1, needs > 2" in book.why_not("gold(1) > 2").text()


class Knight:
    name = "Kay"


@pytest.mark.parametrize(
    "label", [lambda each: each.name, lambda each: getattr(each, "name", "someone")]
)
def test_a_label_for_objects_leaves_plain_values_alone(book_of, label):
    game, kay = Primitives(label=label), Knight()
    game.predicate("---", name="holds")(lambda: [(kay, 3, "swords")])
    book = book_of("%! {K} has {N} {Thing}\narmed(K) :- holds(K, N, Thing).", primitives=game)
    assert book.why("armed(K)").tooltip() == "Kay has 3 swords"
