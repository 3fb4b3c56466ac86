"""Reloads and loads with changed declarations, and users' names beside the new ones."""

import pytest

from folkways.engine import Primitives, Rulebook, RuleError
from folkways.worldgen import create_society, load_society

BEFORE = "#state jailed(person).  #state title(person) -> any.  jailed(ann)."


@pytest.fixture
def town(society_of):
    town = society_of(BEFORE)
    town.facts.replace("jailed", ["bob"])
    town.facts.replace("title", [("ann", "duke"), ("bob", 7)])
    return town


@pytest.fixture(params=["reload", "load", "fork"])
def change_rules(request, town, rule_file):
    def change(text, **options):
        rules = [rule_file(text, "new.dl")]
        if request.param == "reload":
            return town.reload(rules=rules, **options) or town
        if request.param == "load":
            return load_society(town.dumps(), rules=rules, **options)
        return town.fork(rules=rules, **options)

    return change


def test_rows_are_kept_and_only_a_new_state_gets_its_starting_rows(change_rules):
    text = "#state free(person). starts(founding, free(P), 5) :- person(P), not jailed(P)."
    town = change_rules(BEFORE + text + "starts(founding, jailed(P), 5) :- person(P).")
    assert town.query("jailed(J), free(F)") == [("bob", "ann")]


def test_a_loss_is_named_and_needs_consent(town, change_rules):
    before, narrower = town.dumps(), "#state title(person) -> word = commoner."
    with pytest.raises(RuleError) as caught:
        change_rules(narrower)
    assert "would lose 1 row of `jailed`" in str(caught.value)
    assert "would lose 1 row of `title`" in str(caught.value)
    assert town.dumps() == before
    after = change_rules(narrower, lose_state=True)
    assert sorted(after.query("title(P, T)")) == [("ann", "duke"), ("bob", "commoner")]


def test_a_shipped_modules_state_goes_with_it():
    town = create_society(["<core/truce>"])
    town.act("assault", "bob", "ann")
    town.act("make_peace", "ann", "bob")
    assert town.query("truce(ann, bob)")
    town.reload(rules=["<core>"])
    town.reload(rules=["<core/truce>"])
    assert not town.query("truce(ann, bob)")


def test_a_failed_founding_rule_leaves_the_old_rules_and_a_reload_is_rolled_back(town, rule_file):
    before, watch = town.dumps(), town.watch("jailed(P)")
    broken = "#state n(number). starts(founding, n(P), 1) :- person(P)."
    with pytest.raises(RuleError, match="must be a number"):
        town.reload(mods=[rule_file(broken, "mod.dl")])
    with town.supposing():
        town.reload(rules=[rule_file("#state jailed(word).", "new.dl")], lose_state=True)
        town.facts.add("jailed", "all")
    town.facts.add("jailed", "ann")
    assert watch.rows == [("ann",), ("bob",)]
    town.facts.remove("jailed", "ann")
    assert load_society(before).query("jailed(P)") == town.query("jailed(P)")


def test_an_edited_starting_fact_is_explained_and_a_default_asks_for_held(town, rule_file):
    edited = BEFORE + "jailed(cy). #state rate(word) -> number = 1."
    town.reload(rules=[rule_file(edited, "new.dl")])
    assert "counts only when the state is first loaded" in str(town.why_not("jailed(cy)"))
    with pytest.raises(RuleError, match="only `#held` lists the stored rows"):
        town.query("rate(W, N)")


def test_replace_drops_another_files_effects_and_starting_rows(rule_file):
    base = "#state sad(person). sad(ann). starts(E, sad(P), 9) :- event(E, jeer, _, P, _)."
    mod = "#replace sad/1. starts(E, sad(P), 9) :- event(E, jeer, P, _, _)."
    town = create_society([rule_file(base), rule_file(mod, "mod.dl")])
    town.act("jeer", "bob", "cy")
    assert town.query("sad(P)") == [("bob",)]


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("starts(fair, noon, 3). ends(fair, dusk). adds(1, 2, 3, 4).", "starts(fair, noon, 3)"),
        ("role(ann, cook). ends(P, role(P)) :- role(P, _).", "ends(ann, cook)"),
        ("stock(a, b, 3). adds(x, stock(a, b), 1, 2).", "adds(x, 3, 1, 2), not stock(_, _, 0)"),
        ("stock(oak). triggers(a, b, c). scales_want(1).", "stock(oak), triggers(a, b, c)"),
        ("with(with). state(from). p(X) :- with(X), state(from).", "p(with)"),
    ],
)
def test_a_users_own_names_keep_their_meaning(rule_file, text, goal):
    town = create_society(["<core>", "<core/triggers>", "<core/scaling>", rule_file(text)])
    assert town.query(goal) == [()]
    assert town.tick().events == []


def test_a_module_is_open_through_the_users_includes_and_no_further(rule_file):
    rule_file("#include <core/triggers>.", "base.dl")
    bell = "triggers({}, nobody, nobody) :- today(1)."
    files = [
        rule_file('#include "base.dl".' + bell.format("ring"), "a.dl"),
        rule_file(bell.format("own")),
    ]
    town = create_society(files)
    assert [event.action for event in town.tick().events] == ["ring"]
    assert town.query("triggers(A, _, _)") == [("own",)]


@pytest.mark.parametrize(("declaration", "events"), [("", 0), ("#primitive triggers(-, -, -).", 1)])
def test_a_games_primitive_takes_over_a_modules_name_only_if_declared(
    society_of, declaration, events
):
    game, rows = Primitives(), []
    game.predicate("---", name="triggers")(lambda: rows)
    town = society_of("#include <core/triggers>." + declaration, primitives=game)
    rows.append(("ring", "ann", "nobody"))
    assert len(town.tick().events) == events


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#state a(persn).", "did you mean `person`"),
        ("#state a/1.", "name each argument's kind"),
        ("#state a(word) = 1.", "a default follows a kind"),
        ("#state a -> number = many.", "must be a number"),
        ("#state j(word).", "declared otherwise"),
        ("j(P) :- p(P).", "write `starts(E, j(P), forever)"),
        ("n(ann, high).", "argument 2 of `n` must be a number"),
        ("starts(E, j(P)) :- e(E, P).", "write `starts(E, j(Person), Days)`"),
        ("starts(E, j(_), 1) :- e(E, _).", "needs a whole row"),
        ("starts(E, j(P), soon) :- e(E, P).", "a number of days, or `forever`"),
        ("starts(arrest, j(P), 1) :- p(P).", "comes of an event"),
        ("starts(E, j(P), 1) :- e(E, Q), P != Q.", "`P`"),
        ("starts(E, jj(P), 1) :- e(E, P).", "unknown function `jj`"),
        ("adds(E, j(P), 1, 1) :- e(E, P).", "has no number to add to"),
        ("adds(E, stock(P, ale), 1, 9) :- e(E, P).", "goods change hands for good"),
        ("q :- #held(p(_), _, _).", "`p` is none"),
        ("q :- #held(n(_), _, _).", "write the whole row"),
        ("q(P) with a = 1 :- p(P).", "only `wants`, `follows` and `triggers`"),
        ("triggers(a, P, P) with a = 1 :- p(P).", "#include <core/triggers>"),
        ("wants(P, a, P, 1) with hop = 1 :- p(P).", "sets the detail `hop` itself"),
        ("wants(P, a, P, 1) with a = X :- p(P).", "unsafe variable `X`"),
        ("starts(E, p(P), 1) :- e(E, P).", "`starts` cannot change `p`"),
        ("#open p/1.", "is for the shipped modules"),
    ],
)
def test_a_slip_is_named_on_its_line(text, message):
    start = "#state j(person). #state n(person) -> number. #defined p/1, e/2.\n"
    with pytest.raises(RuleError) as caught:
        Rulebook.from_text(start + text)
    assert message in str(caught.value) and caught.value.line == 2
