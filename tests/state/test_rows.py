"""`#state`, its three effects, `#held`, and `facts`."""

from math import fsum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine import AddToRow, InputError, Primitives, Rulebook, RuleError, SaveError
from folkways.worldgen import create_society, load_society

LAW = """
#state jailed(person).
#state holder(word) -> person.
#state heat(person) -> number = 0.
#state debt(event, person).
#state curfew.

starts(E, jailed(P), Days)      :- event(E, arrest, _, P, _), detail(E, days, Days).
ends(E, jailed(P))              :- event(E, pardon, _, P, _).
ends(E, jailed(_))              :- event(E, amnesty, _, _, _).
starts(E, holder(ring, P), Days) :- event(E, give, _, P, _), detail(E, days, Days).
ends(E, holder(ring, P))        :- event(E, drop, P, _, _).
ends(E, holder(ring))           :- event(E, melt, _, _, _).
adds(E, heat(P), 5, 60)         :- event(E, brawl, P, _, _).
starts(E, heat(P, 100), 10)     :- event(E, outlaw, _, P, _).
starts(E, debt(E, P), forever)  :- event(E, borrow, P, _, _).
ends(E, debt(_, P))             :- event(E, settle, P, _, _).
starts(E, curfew, 1)            :- event(E, riot, _, _, _).
"""


@pytest.fixture(params=["compiled", "pydatalog"])
def law(request, society_of):
    return society_of(LAW, backend=request.param)


def test_a_row_lasts_its_days_and_restarting_keeps_the_later_expiry(law):
    first = law.act("arrest", "ann", "bob", days=10).event.id
    law.advance(2)
    law.act("arrest", "ann", "bob", days=3)
    assert law.query("#held(jailed(P), E, Left)") == [("bob", first, 8)]
    later = law.act("arrest", "ann", "bob", days=9).event.id
    law.advance(8)
    assert law.query("#held(jailed(bob), E, Left)") == [(later, 1)]
    law.advance(1)
    assert law.query("jailed(P)") == law.query("#held(jailed(_), _, _)") == []


def test_ends_takes_one_row_or_with_a_wildcard_all(law):
    for who in ("bob", "cy", "di"):
        law.act("arrest", "ann", who, days="forever")
    law.act("pardon", "ann", "cy")
    assert sorted(law.query("jailed(P)")) == [("bob",), ("di",)]
    law.act("amnesty", "ann")
    assert law.query("jailed(P)") == []


@pytest.mark.parametrize(
    ("ending", "left"), [("wait", [("bob",)]), ("drop", [("bob",)]), ("melt", [])]
)
def test_a_value_covers_another(law, ending, left):
    law.act("give", "ann", "bob", days="forever")
    law.act("give", "ann", "cy", days=5)
    assert law.query("holder(ring, P)") == law.query("#held(holder(_, P), _, _)") == [("cy",)]
    assert law.query("holder(I, bob)") == []
    law.advance(5) if ending == "wait" else law.act(ending, "cy")
    assert law.query("holder(ring, P)") == left


def test_additions_run_out_one_by_one_and_a_start_clears_them(law):
    for _ in range(30):
        law.act("brawl", "bob")
        law.act("brawl", "bob")
        law.advance(1)
    assert law.query("heat(bob, N)") == [(300,)]
    law.advance(40)  # On day 70, those of days 0 to 10 have run out.
    assert law.query("heat(bob, N)") == [(190,)]
    law.act("outlaw", "ann", "bob")
    law.act("brawl", "bob")
    assert law.query("heat(bob, N)") == [(105,)]
    law.advance(10)
    assert law.query("heat(bob, N)") == [(5,)]


def test_a_default_is_read_and_listed_but_never_held(law):
    law.add("ann")
    law.act("brawl", "bob")
    assert law.query("heat(zed, N)") == [(0,)]
    assert sorted(law.query("heat(P, N)")) == [("ann", 0), ("bob", 5)]
    assert law.query("heat(P, 0)") == [("ann",)]
    assert law.query("#held(heat(P, N), _, _)") == [("bob", 5)]


def test_a_state_with_no_arguments(law):
    law.act("riot", "ann")
    assert law.query("curfew")
    law.advance(1)
    assert not law.query("curfew")


def test_a_row_keeps_its_event_only_while_it_holds(society_of):
    law = society_of(LAW)
    loan = law.act("borrow", "bob").event.id
    law.advance(200)
    assert law.query("debt(E, P), event(E, Action, _, _, 0)") == [(loan, "bob", "borrow")]
    law.act("settle", "bob")
    assert law.query("event(_, borrow, _, _, _)") == []


def test_lasting_additions_keep_only_a_few_events(society_of):
    town = society_of("#state n -> number. adds(E, n, 1, forever) :- event(E, tick, _, _, _).")
    for _ in range(300):
        town.act("tick", "ann")
    town.advance(91)
    assert town.query("n(N)") == [(300,)]
    assert len(town.query("event(E, _, _, _, _)")) < 20


def test_effects_see_the_state_before_and_apply_in_order(society_of):
    town = society_of("""
        #state rank(person) -> number = 1.   #state seen(number).
        starts(E, rank(P, 9), forever) :- event(E, go, P, _, _).
        starts(E, rank(P, 4), forever) :- event(E, go, P, _, _).
        ends(E, rank(P))               :- event(E, go, P, _, _).
        adds(E, rank(P), 2, forever)   :- event(E, go, P, _, _).
        %! {Any} makes no difference
        adds(E, rank(P), 2, forever)   :- event(E, go, P, _, _), person(Any).
        starts(E, seen(rank(P)), forever) :- event(E, go, P, _, _).
    """)
    outcome = town.act("go", "ann", "bob")
    assert town.query("rank(ann, N), seen(Before)") == [(4 + 2 + 2, 1)]
    assert outcome.left_out == ("starts rank(ann, 9): it also starts rank(ann, 4)",)
    assert [e.amount for e in outcome.effects if isinstance(e, AddToRow)] == [2, 2]


def test_a_preview_and_a_rollback_leave_even_the_order_of_rows(society_of):
    law = society_of(LAW + "refuses(A, B) :- person(A), jailed(B).")
    for who in "dbca":
        law.act("arrest", "ann", who, days=9)
    rows, saved = law.query("jailed(P)"), law.dumps()
    law.preview("pardon", "ann", "b")
    with law.supposing():
        law.act("pardon", "ann", "d")
        law.advance(9)
    assert (law.query("jailed(P)"), law.dumps()) == (rows, saved)
    assert load_society(saved).query("jailed(P)") == rows


def test_starting_rows_come_from_facts_and_then_from_rules(society_of):
    town = society_of(
        """#state boss(word) -> person.  #state jailed(person).  #state purse(person) -> number.
        boss(guild, bob).  boss(guild, ann).  purse(ann, 2 * 3).
        starts(founding, jailed(P), 2) :- person(P), not boss(_, P).""",
        people=["ann", "bob"],
    )
    assert town.query("boss(guild, B), purse(B, N)") == [("ann", 6)]
    assert town.query("#held(jailed(P), E, Left)") == [("bob", "founding", 2)]


def test_a_rulebook_alone_answers_from_the_starting_facts():
    book = Rulebook.from_text("#state heat(person) -> number = 1. heat(ann, 3).")
    assert book.query("heat(ann, A), heat(bob, B)") == [(3, 1)]


def test_the_game_writes_the_same_rows(society_of):
    law = society_of(LAW + "#state sees(person, person).")
    watch = law.watch("sees(A, B), not jailed(A)")
    law.facts.add("jailed", "ann", days=2)
    law.facts.replace("sees", [("ann", "bob"), ("bob", "cy")])
    assert watch.changes() == ([("bob", "cy")], [])
    law.facts.replace("sees", [["ann", "bob"], ("cy", "ann")])
    law.facts.remove("jailed", "ann")
    assert watch.changes() == ([("ann", "bob"), ("cy", "ann")], [("bob", "cy")])
    law.facts.replace("jailed", ["bob"])
    law.facts.add("holder", "ring", "bob")
    law.facts.remove("holder", "ring")
    assert law.query("#held(jailed(P), E, Left), not holder(_, _)") == [("bob", "none", "forever")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda facts: facts.add("jaild", "ann"), "did you mean `jailed`"),
        (lambda facts: facts.add("jailed"), r"a row of `jailed` is \(person\)"),
        (lambda facts: facts.add("jailed", "zed"), "unknown person"),
        (lambda facts: facts.add("jailed", "ann", days=0), "days must be"),
        (lambda facts: facts.add("heat", "ann", True), "argument 2 of `heat` must be a number"),
        (lambda facts: facts.add("debt", 99, "ann"), "must be an event"),
        (lambda facts: facts.replace("jailed", ["bob", "zed"]), "unknown person"),
        (lambda facts: facts.replace("heat", [("ann", 1), ("ann", 2)]), "two values"),
    ],
)
def test_a_bad_write_changes_nothing(society_of, call, message):
    law = society_of(LAW + "jailed(ann).", people=["ann", "bob"])
    before = law.dumps()
    with pytest.raises(InputError, match=message):
        call(law.facts)
    assert law.dumps() == before


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("starts(E, jailed(X), 1)", "argument 1 of `jailed` must be a person, not `odd`"),
        ("starts(E, heat(ann, X), 1)", "argument 2 of `heat` must be a number"),
        ("starts(E, debt(X, ann), 1)", "must be an event"),
        ("starts(E, jailed(ann), X)", "its length must be `forever` or a number of days"),
        ("adds(E, heat(ann), X, 1)", "the amount must be a number"),
    ],
)
def test_a_value_of_the_wrong_kind_is_a_fault_of_its_rule(society_of, effect, message):
    law = society_of(f"{effect} :- event(E, riot, _, _, _), X = odd." + LAW, people=["ann"])
    with pytest.raises(RuleError, match=message) as caught:
        law.act("riot", "ann")
    assert caught.value.line == 1 and not law.query("curfew")


def test_a_row_about_nobody_is_left_out(law):
    assert law.act("arrest", "ann", days=3).left_out == ("starts jailed(nobody): it names nobody",)


def test_removing_someone_drops_their_rows_and_the_values_beneath(society_of):
    law = society_of(LAW)
    law.act("give", "ann", "bob", days="forever")
    law.act("give", "ann", "cy", days=2)
    law.act("arrest", "ann", "bob", days=5)
    law.remove("bob")
    law = load_society(law.dumps())
    law.advance(2)
    assert law.query("holder(_, P) or jailed(P)") == []


def test_a_row_that_cannot_be_saved_is_named(society_of):
    town = society_of("#state owns(person, any).")
    town.facts.add("owns", "ann", object())
    with pytest.raises(SaveError, match="a row of `owns`"):
        town.dumps()


def test_a_primitive_cannot_write_while_an_event_is_judged(society_of):
    game = Primitives()
    game.predicate("", name="meddles")(lambda: town.facts.add("curfew"))
    town = society_of(LAW + "prevents(E) :- event(E, riot, _, _, _), meddles.", primitives=game)
    with pytest.raises(RuleError, match="cannot write facts"):
        town.act("riot", "ann")


def test_rows_without_end_stop_at_the_budget_naming_their_rule(society_of):
    town = society_of(
        """#state n(number).  n(1).
        follows(E, grow, A, nobody, 0) :- event(E, grow, A, _, _).
        starts(E, n(M), forever) :- event(E, grow, _, _, _), n(N), (M = 2 * N or M = 2 * N + 1).""",
        budget=500_000,
    )
    town.act("grow", "ann")
    with pytest.raises(RuleError, match="`starts` used up the budget") as caught:
        town.tick()
    assert caught.value.line == 3


def test_one_value_is_ended_under_every_key_even_where_it_is_covered(society_of):
    law = society_of(LAW + "ends(E, holder(_, P)) :- event(E, strip, _, P, _).")
    law.facts.add("holder", "cup", "bob")
    law.act("give", "ann", "bob", days="forever")
    law.act("give", "ann", "cy", days=2)
    law.act("strip", "ann", "bob")
    assert law.query("holder(I, P)") == [("ring", "cy")]
    law.advance(2)
    assert law.query("holder(I, P)") == []


def test_an_old_event_passes_from_row_to_row_and_a_forgotten_one_is_left_out(society_of):
    law = society_of(
        LAW
        + """event_memory(1).
        starts(E, debt(D, B), forever) :- event(E, settle, A, B, _), debt(D, A).
        starts(E, debt(D, A), forever) :- event(E, claim, A, _, _), detail(E, loan, D)."""
    )
    loan = law.act("borrow", "bob").event.id
    law.advance(3)
    law.act("settle", "bob", "cy")
    law.advance(3)
    law.facts.replace("debt", [(loan, "di")])
    assert law.query("debt(E, P), event(E, borrow, _, _, _)") == [(loan, "di")]
    law.facts.replace("debt", [])
    assert "has been forgotten" in law.act("claim", "ann", loan=loan).left_out[0]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, -3, 0.1]), st.integers(1, 9), st.booleans()),
        min_size=40,
        max_size=60,
    )
)
def test_a_number_is_the_sum_of_the_additions_that_have_not_run_out(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("sum") / "sum.dl"
    path.write_text("""#state n -> number = 0.
        adds(E, n, N, Days) :- event(E, add, _, _, _), detail(E, n, N), detail(E, days, Days).""")
    town, made = create_society([path]), []
    for place, (amount, days, wait) in enumerate(steps):
        town.act("add", "ann", n=amount, days=days)
        made.append((amount, town.day + days))
        town.advance(int(wait and place > 20))
        expected = fsum(each for each, expires in made if expires > town.day)
        assert pytest.approx(expected, abs=1e-12) == town.query("n(N)")[0].N
