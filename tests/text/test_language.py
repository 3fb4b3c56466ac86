"""A translation in use: history, tooltips, state, words and the engine's own phrases."""

import copy
import subprocess
import sys
import warnings
from dataclasses import dataclass

import pytest

from folkways.engine import InputError, Primitives, Rulebook
from folkways.worldgen import create_society, load_society

RULES = """
#include <core/standard>.
#include <core/scaling>.
#state marked(person).
action(give). action(bite). action(brand).

%! {Giver} gave them {N} of {Good}
%!says Thank you, {Giver:given}.
reacts(E, Who, Giver, thanks, 5, 30) :-
    event(E, give, Giver, Who, _), detail(E, good, Good), detail(E, count, N).

%! {A} is too polite
prevents(E) :- event(E, bite, A, _, _).

%! {A} branded {B:them}
starts(E, marked(B), 30) :- event(E, brand, A, B, _).

%! {Who} is wary
scales_reaction(_, Who, _, thanks, 0.5) :- marked(Who).

%! {P} has a reason to give
wants(P, give, Q, 3) :- marked(P), knows(P, Q).

%! {P} is a friend
friend(P, Q) :- valence(P, Q, V), V >= 20.
%! {G} is for sale
sold(G) :- ware(G).
ware(bread).
"""
GAVE = "{ $Giver } gave them { $N } of { $Good }"
FRENCH = {
    GAVE: """{ $who-il } a reçu { $N } { $N ->
        [one] { $Good }
       *[other] { $Good-plural }
    } { $Giver-de }""",
    "Thank you, { $Giver-given }.": "Merci, { $Giver-given }.",
    "{ $A } is too polite": "{ $A } est trop poli{ $A-e }",
    "{ $A } branded { $B-them }": "{ $A } l'a marqué{ $B-e }",
    "{ $Who } is wary": "{ $Who } se méfie",
    "{ $P } has a reason to give": "{ $P } a une raison de donner",
    "{ $P } is a friend": "{ $P } est un ami",
    "bread": "pain\n    .plural = pains",
    "bite": "mordre",
    "brand": "marquer",
    "cannot { $action }: { $reason }": "impossible de { $action } : { $reason }",
    "{ $found }, needs { $wanted }": "{ $found }, il faut { $wanted }",
    "at least { $value }": "au moins { $value }",
    "{ $A }'s regard for { $B } is { $V }": "l'estime { $A-de } pour { $B } vaut { $V }",
}
FORMS = """
form-il = { $it-gender ->
    [female] elle
    [male] il
   *[other] iel
}
form-e = { $it-gender ->
    [female] e
   *[other] {""}
}
form-de = { $it-sound ->
    [vowel] d'{ $it }
   *[other] de { $it }
}
"""
TURNS = "for-days = for { $days } more { $days ->\n  [one] turn\n *[other] turns\n}\n"


@dataclass(frozen=True)
class Folk:
    id: int
    name: str
    gender: str


ANN, BOB, KIT = Folk(1, "Ann Reeve", "female"), Folk(2, "Bob Hale", "male"), Folk(3, "Kit", "none")
EVERYONE = (ANN, BOB, KIT)


def naming():
    return Primitives(
        label=lambda each: each.name,
        key=lambda each: each.id,
        given_name=lambda each: each.name.split()[0],
    )


@pytest.fixture
def french(translated):
    return translated(RULES, FRENCH, FORMS)


@pytest.fixture
def society(french):
    return create_society(["rules.dl"], primitives=naming(), people=EVERYONE)


def give(society, giver, taker, count=1):
    return society.act("give", giver, taker, good="bread", count=count)[0]


def test_old_history_follows_the_language_with_gender_and_plurals(society, french):
    gifts = [give(society, ANN, BOB), give(society, BOB, ANN, 2), give(society, BOB, KIT, 1.5)]
    society.use_language(french)
    assert [each.reason for each in gifts] == [
        "il a reçu 1 pain d'Ann Reeve",
        "elle a reçu 2 pains de Bob Hale",
        "iel a reçu 1,5 pain de Bob Hale",  # French counts anything under 2 as one.
    ]
    assert gifts[0].says == "Merci, Ann."
    assert [society.in_words(each) for each in ("bread", "ale", ANN)] == ["pain", "ale", ANN.name]
    society.use_language()
    assert gifts[0].reason == "Ann Reeve gave them 1 of bread"


def test_preventions_state_scaling_options_and_tooltips_are_translated(society, french):
    society.act("brand", BOB, ANN)
    gift = give(society, BOB, ANN)
    assert gift.reason == "Bob Hale gave them 1 of bread (x0.5: Ann Reeve is wary)"
    assert society.why("marked(P)", P=ANN).tooltip() == "Bob Hale branded her"
    loaded = load_society(society.dumps(), primitives=naming(), objects=EVERYONE)
    society.use_language(french)
    loaded.use_language(french)
    for each in (society, loaded, society.fork(), copy.deepcopy(society)):
        [gift] = each.opinion(ANN, BOB).history
        assert str(gift) == "+2,5: elle a reçu 1 pain de Bob Hale (x0,5: Ann Reeve se méfie)"
        assert each.why("marked(P)", P=ANN).tooltip() == "Bob Hale l'a marquée"
        assert each.options(ANN)[0].reasons == ("+3: Ann Reeve a une raison de donner",)
        assert each.why_not("friend(P, Q)", P=ANN, Q=BOB).tooltip() == (
            "l'estime d'Ann Reeve pour Bob Hale vaut 2,5, il faut au moins 20"
        )
        with pytest.raises(InputError, match=r"^impossible de mordre : Ann Reeve est trop polie$"):
            each.act("bite", ANN, BOB)


def test_the_language_is_no_part_of_a_save(society, french):
    twin = society.fork()
    twin.use_language(french)
    for each in (society, twin):
        each.act("brand", BOB, ANN)
        give(each, BOB, ANN)
        each.advance(days=10)
    assert twin.dumps() == society.dumps()


def test_history_is_translated_after_its_rule_has_gone(society, french, write):
    give(society, ANN, BOB)
    other = write("other.dl", "#include <core/standard>.")
    loaded = load_society(society.dumps(), primitives=naming(), objects=EVERYONE, rules=[other])
    loaded.use_language(french)
    assert loaded.opinion(BOB, ANN).history[0].reason == "il a reçu 1 pain d'Ann Reeve"


def test_someone_removed_keeps_their_pronouns_and_given_name(write):
    rules = """#include <core/standard>.
    action(hit).
    %! hit {T:given} and hurt {T:them}
    reacts(E, Who, A, pity, -1, 9) :- event(E, hit, A, T, _), person(Who), Who != T."""
    society = create_society([write("r.dl", rules)], primitives=naming(), people=EVERYONE)
    society.act("hit", BOB, ANN)
    society.remove(ANN)
    for each in (society, load_society(society.dumps(), primitives=naming(), objects=[BOB, KIT])):
        assert each.opinion(KIT, BOB).history[0].reason == "hit Ann and hurt her"


@pytest.mark.parametrize("ids", [("ann", "bob"), (7, 8)])
def test_a_game_gives_pronouns_to_plain_ids(french, ids):
    names, pronouns = (dict(zip(ids, each, strict=True)) for each in ("AB", ("He/him", "she")))
    game = Primitives(label=names.get, pronouns=pronouns.get)
    society = create_society(["rules.dl"], primitives=game, people=ids)
    society.act("brand", *ids)
    for each in (society, load_society(society.dumps(), primitives=game)):
        assert each.why("marked(P)", P=ids[1]).tooltip() == "A branded her"


def test_a_person_whose_name_is_a_word_is_not_translated(french):
    society = create_society(["rules.dl"])
    society.use_language(french)
    assert give(society, "brand", "bob").reason == "iel a reçu 1 pain de brand"


def test_a_name_can_be_translated(society, french, write):
    names = write("names.ftl", "name-Kit = le Chaton\n    .de = du Chaton")
    society.use_language(french, names)
    gift = give(society, KIT, ANN)
    assert (gift.reason, gift.says) == ("elle a reçu 1 pain du Chaton", "Merci, le Chaton.")
    assert society.in_words(KIT) == "le Chaton"


def test_an_english_game_calls_its_days_turns(society, write):
    gift = give(society, ANN, BOB)
    society.use_language(write("turns.ftl", TURNS))
    assert gift.describe(0) == "+5: Ann Reeve gave them 1 of bread, for 30 more turns"
    assert gift.describe(29).endswith(", for 1 more turn")


def test_a_later_file_wins_except_where_it_is_still_a_draft(society, french, translated):
    first = french.rename("first.ftl")
    society.use_language(first, translated(RULES, {"bread": "baguette"}))
    assert give(society, ANN, BOB).says == "Merci, Ann."
    assert society.in_words("bread") == "baguette"


def test_a_translation_has_its_own_variants(translated):
    path = translated(RULES, {GAVE: "un\n    .variant-2 = deux\n    .variant-3 = trois"})
    society = create_society(["rules.dl"])
    society.use_language(path)
    gifts = [give(society, "ann", f"p{n}") for n in range(40)]
    assert {each.reason for each in gifts} == {"un", "deux", "trois"}
    loaded = load_society(society.dumps())
    loaded.use_language(path)
    assert [loaded.opinion(g.who, "ann").history[0].reason for g in gifts] == [
        each.reason for each in gifts
    ]


def test_a_rulebook_alone_and_a_games_own_primitive(write, folkways):
    game = Primitives()
    game.predicate("+", name="armed", sentence="{0} is {armed}")(lambda _: False)
    book = Rulebook.from_text("bold(P) :- armed(P).", primitives=game)
    book.use_language(write("fr.ftl", "needs = Il faut : { $what }\nword-ann = Anne"))
    assert book.why_not("bold(ann)").tooltip() == "Il faut : Anne is {armed}"


DOUBLING = "".join(f"m{n + 1} = {{ NUMBER(m{n}, m{n}) }}\n" for n in range(15))


@pytest.mark.parametrize(
    ("text", "extra", "fault"),
    [
        ("{ $Givr }", "", "has no variable `$Givr`; did you mean `$Giver`?"),
        ("{ $Giver-gendre }", "", "did you mean `gender`?"),
        ("{ $Giver-du }", "", "add a message `form-du`"),
        ("{ Giver }", "", "a variable starts with `$`"),
        ("{ loop }", "loop = { loop }", "refers to itself"),
        ("{ m15 }", f"m0 = 1\n{DOUBLING}", "more than 2,000 parts"),
        ("{ UPPER($Giver) }", "", "the only function is `NUMBER`"),
        ("{ NUMBER($N, minimumFractionDigits: 999999999) }", "", "from 0 to 20"),
        ("{ NUMBER($N, digits: 2) }", "", "a faulty value or option"),
        ('{ NUMBER($N, style: "currency") }', "", "a faulty value or option"),
        ('{ "\\U110000" }', "", "an escape that is no character"),
        pytest.param(f"{{ {'9' * 5000} }}", "", "more than 20 digits", id="a long number"),
        ("{ $Giver donne", "", "this is not Fluent"),
    ],
)
def test_a_faulty_message_is_named_and_falls_back(translated, text, extra, fault):
    path = translated(RULES, {GAVE: text, "bread": "pain"}, extra)
    line = next(n for n, each in enumerate(path.read_text().split("\n"), 1) if text in each)
    society = create_society(["rules.dl"])
    with pytest.warns(UserWarning) as caught:
        society.use_language("fr.ftl")
    assert f"fr.ftl:{line}: " in str(caught[0].message)
    assert fault in str(caught[0].message)
    assert give(society, "ann", "bob").reason == "ann gave them 1 of pain"


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("language = klingon!", "bad.ftl:1: unknown language `klingon!`"),
        ("a = b\nword-ale = bière".encode("latin-1"), "bad.ftl:2: is not UTF-8"),
        ("a = b".encode("utf-16"), "bad.ftl:1: is not UTF-8"),
        ("", "bad.ftl: holds no messages"),
        ("<html>", "bad.ftl:1: this is not Fluent"),
        pytest.param("#" * 2_000_001, "past the limit of 2,000,000 bytes", id="large"),
        pytest.param("a = " + "{" * 5000 + "}" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_file_that_cannot_be_used_changes_nothing(society, french, write, content, fault):
    society.use_language(french)
    with pytest.raises(InputError) as caught:
        society.use_language(write("bad.ftl", content).name)
    assert fault in str(caught.value)
    assert society.in_words("bread") == "pain"


@pytest.mark.parametrize("name", ["nowhere.ftl", "tlh", None, "."])
def test_what_is_no_translation_is_refused(name):
    with pytest.raises(InputError, match=str(name)):
        create_society().use_language(name)


def test_a_file_reads_the_same_however_it_was_saved(society, french, write):
    text = french.read_text(encoding="utf-8").replace("ç", "c\u0327").replace("\n", "  \r\n\r\n")
    with warnings.catch_warnings(action="error"):
        society.use_language(write("windows.ftl", f"\ufeff{text}"))
    assert give(society, ANN, BOB).reason == "il a reçu 1 pain d'Ann Reeve"


@pytest.mark.slow
def test_fluent_is_needed_only_for_a_translation(french):
    program = """
import sys
sys.modules["fluent"] = sys.modules["babel"] = None
from folkways.worldgen import create_society
society = create_society(["rules.dl"])
print(society.act("give", "ann", "bob", good="ale", count=1)[0].describe(0))
try:
    society.use_language("fr.ftl")
except ValueError as error:
    print(error)
"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert lines[0] == "+5: ann gave them 1 of ale, for another 30 days"
    assert 'pip install ".[translate]"' in lines[1]
