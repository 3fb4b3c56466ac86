"""What a newcomer to the protocol gets wrong, and what they are told."""

import pytest

ANN, BOB = {"person": 1, "name": "Ann"}, {"person": 2, "name": "Bob"}


@pytest.mark.slow
def test_a_bare_id_or_name_is_refused_where_a_person_belongs(game):
    call = game.on(opened := game("generate", setting="village", people=30, seed=1))
    me, goal = opened["player"], "not resents(Me, Me)"
    query = call("prepare", goal=goal, given=["Me"])
    for bare, shown in [(me["person"], str(me["person"])), (me["name"], '"The Traveller"')]:
        failures = [
            *(call.fails(ask, goal=goal, given={"Me": bare}) for ask in ("query", "why", "watch")),
            call.fails("prepared.run", query=query, given={"Me": bare}),
        ]
        assert all(f'send {{"person": {shown}}}' in str(each) for each in failures)
        assert call("query", goal="player(Me)", given={"Me": {"person": bare}}) == [{}]
    for goal in (
        "can(Me, W, T)",
        "close_kin(Me, B)",
        "kin(A, Me)",
        "N = #count { P : trusts(P, Me) }",
    ):
        assert call.fails("query", goal=goal, given={"Me": 3}).kind == "params"
    mixed = (
        "#state hot(person).\nliked(wood).\nliked(P) :- player(P).\nany(X) :- person(X) or X = 3."
    )
    call("reload", texts=[{"name": "mixed.dl", "text": mixed}])
    assert call.fails("query", goal="hot(P)", given={"P": 3}).kind == "params"
    assert call("query", goal="liked(A), any(B)", given={"A": "wood", "B": 3}) == [{}]
    given = {"Me": me, "Least": 1, "Text": "The Traveller", "Other": "nobody"}
    goal = "cash(Me) >= Least, Text != rain, not person(Other)"
    assert call("query", goal=goal, given=given) == [{}]


def test_in_a_society_a_bare_id_is_the_person(society):
    society("add", person=ANN)
    assert society("query", goal="person(P)", given={"P": 1}) == [{}]


def test_whoever_joins_keeps_the_name_that_came_with_them(society):
    society("opinion", who={"person": 1}, toward={"person": 2})
    (reaction,) = society("act", action="insult", actor=ANN, target=BOB)["reactions"]
    assert (reaction["who"], reaction["reason"]) == (BOB, "Ann insulted them")
    cat = {"person": "c", "name": "Cat"}
    society("link", who={**ANN, "name": "A stale name"}, toward=cat)
    assert society("people") == [ANN, BOB, cat]


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("subscribe", {"kinds": ["event", "deaths"]}, "`kinds[1]`: unknown kind `deaths`; did you"),
        ("tick", {"news": ["trades"]}, "did you mean `trade`?"),
        ("shop.wares", {"keeper": 66}, '`keeper` must be a person, as in {"person": 66}'),
        ("act", {"action": "gift", "actor": ANN, "target": "bob"}, '{"person": "bob"}'),
        ("focus", {"people": [ANN, 2.0]}, '`people[1]` must be a person, as in {"person": 2}'),
        ("focus", {"people": [{"person": []}]}, "`people[0].person`"),
        ("save", {"path": "nowhere/a.folk"}, "folder"),
    ],
)
def test_a_misfit_says_what_to_send(society, method, params, message):
    assert message in str(society.fails(method, **params))


def test_a_save_sent_as_a_path_is_not_echoed(game, society):
    failure = game.fails("load_society", path=society("dumps"))
    assert str(failure) == "`path` holds a save in base64: send that as `data`"


@pytest.mark.parametrize(
    "rules",
    [
        "#primitive sees(+, -).\nreacts(E, W, T, x, 1, 1) :- event(E, steal, T, _, _), sees(T, W).",
        "reacts(E, W, T, x, loudness(T), 1) :- event(E, steal, T, W, _).",
    ],
)
def test_a_primitive_is_pointed_to_state(society, rules):
    failure = society.fails("reload", texts=[{"name": "sight.dl", "text": rules}])
    for said in (str(failure), failure.data["problems"][0]["hint"]):
        assert "`#state`" in said and "`facts.replace`" in said and "primitives=" not in said


def test_a_reload_after_a_load_says_which_edits_it_missed(game, root):
    (root / "mine.dl").write_text("mine(1).")
    save = game.on(game("create_society", rules=["mine.dl"]))("dumps")
    call = game.on(game("load_society", data=save))
    assert call("reload") == []
    (root / "mine.dl").write_text("mine(2).")
    (warning,) = call("reload")
    assert '"mine.dl"' in warning and call("query", goal="mine(N)") == [{"N": 1}]
    assert call("reload", mods=["mine.dl"]) == []
    (root / "mine.dl").write_text("mine(3).")
    assert call("reload") == [] and call("query", goal="mine(N)") == [{"N": 3}]
