"""A game played over the wire gives what the same game gives in Python."""

from base64 import b64decode, b64encode

import pytest

from folkways.engine import Primitives
from folkways.engine.news import KINDS
from folkways.worldgen import create_society, generate_world


def wire(person):
    return {"person": person.id, "name": person.name}


def id(value):
    return {"person": value}


@pytest.mark.slow
def test_a_town_ends_in_the_same_save_and_tells_the_same_news(start, root):
    (root / "arson.dl").write_text("#include <core>.\n#state hot(person).\nviolent(arson).\n")
    _, game = start()
    call = game.on(opened := game("generate", setting="village", people=300, seed=1))
    world, heard = generate_world("village", 300, 1), {kind: [] for kind in KINDS}
    for kind in KINDS:
        world.subscribe(kind, heard[kind].append)
    call("subscribe")
    me, keeper = world.player, world.shops[0].keeper
    assert opened["world"] == "w1" and opened["player"] == wire(me)
    farmers = [row.P for row in world.query("role(P, farmer)")]
    assert call("query", goal="role(P, farmer)") == [{"P": wire(each)} for each in farmers]

    outcome = call("act", action="insult", actor=id(me.id), target=id(farmers[0].id))
    expected = world.act("insult", me, farmers[0])
    assert [(r["who"], r["delta"], r["reason"]) for r in outcome["reactions"]] == [
        (wire(r.who), r.delta, r.reason) for r in expected
    ]
    assert expected[0].delta < 0
    call("act", action="gift", actor=wire(me), target=wire(farmers[1]), details={"amount": 20})
    world.act("gift", me, farmers[1], amount=20)
    paid = call("shop.sell", keeper=wire(keeper), good="wood", quantity=2)
    assert paid == world.shops[0].sell("wood", 2)
    order = call("bid", person=wire(me), good="food", quantity=3, price=40)
    assert order == world.bid(me, "food", 3, 40)
    while not call("tick", budget_ms=1)["done"]:
        call("query", goal="resents(P, Me)", given={"Me": wire(me)})
    world.tick()
    assert call("order_result", order=order)["summary"] == world.order_result(order).summary

    mark = call("checkpoint")
    call("unsubscribe")
    call("act", action="kill", actor=wire(me), target=wire(keeper))
    call("advance", days=2)
    call("rollback", checkpoint=mark)
    call("release", checkpoint=mark)
    call("subscribe")
    call("reload", mods=["arson.dl"])
    world.reload(mods=["arson.dl"])
    call("facts.add", name="hot", row=[wire(me)], days=30)
    world.facts.add("hot", me, days=30)
    call("act", action="kill", actor=wire(me), target=wire(farmers[2]))
    world.act("kill", me, farmers[2])
    call("advance", days=5)
    world.advance(5)
    assert b64decode(call("dumps")) == world.dumps()

    def told(field):
        return [each for news in game.news for each in news[field]]

    assert [(t["buyer"]["person"], t["good"], t["price"]) for t in told("trades")] == [
        (t.buyer.id, t.good, t.price) for t in heard["trade"]
    ]
    assert [each["id"] for each in told("events")] == [each.id for each in heard["event"]]
    assert [each["delta"] for each in told("reactions")] == [r.delta for r in heard["reaction"]]
    assert [each["kind"] for each in told("tavern")] == [type(h).__name__ for h in heard["tavern"]]
    assert [each["id"] for each in told("entries")] == [each.id for each in heard["entry"]]
    assert wire(farmers[2]) in told("deaths") and told("tavern") and told("entries")

    twin = game.on(game("load_world", data=b64encode(world.dumps()).decode()))
    twin("advance")
    world.tick()
    twin("save", path="town.folk")
    assert (root / "town.folk").read_bytes() == world.dumps()


@pytest.mark.parametrize("ids", [("ann", "bob", "carl"), (7, 8, 2**40)])
@pytest.mark.parametrize("named", [False, True])
def test_a_society_of_the_games_own_ids_ends_in_the_same_save(game, ids, named):
    ann, bob, carl = ids
    names = dict(zip(ids, ["Ann", "Bob", "Carl"], strict=True)) if named else {}
    people = [{"person": each, "name": names.get(each, "")} for each in ids]
    call = game.on(game("create_society", seed=3, people=people))
    society = create_society(
        seed=3, people=ids, primitives=Primitives(label=names.get) if named else None
    )
    call("link", who=id(ann), toward=id(bob), type="sibling")
    society.link(ann, bob, "sibling")
    call("act", action="assault", actor=id(carl), target=id(bob))
    society.act("assault", carl, bob)
    call("advance", days=3)
    society.advance(3)
    assert b64decode(call("dumps")) == society.dumps()

    again = game.on(game("load_society", data=call("dumps"), people=people))
    for each in (call, again, game.on(call("fork"))):
        opinion = each("opinion", who=id(ann), toward=id(carl))
        assert opinion["toward"] == {"person": carl, "name": names.get(carl, str(carl))}
        assert f"{names.get(carl, carl)} attacked {names.get(bob, bob)}" in opinion["text"]


def test_an_amount_that_equals_an_id_is_still_an_amount(society):
    society("add_history", who=id(7), toward=id(8), delta=8, reason="luck")
    rows = society("query", goal="history(A, B, story, N, _)")
    assert rows == [{"A": {"person": 7, "name": "7"}, "B": {"person": 8, "name": "8"}, "N": 8}]


def test_a_word_that_equals_an_id_is_still_a_word(society):
    society("link", who=id("friend"), toward=id("bob"), type="friend")
    rows = society("query", goal="link(A, bob, Type)")
    assert rows == [{"A": {"person": "friend", "name": "friend"}, "Type": "friend"}]


def test_someone_removed_keeps_their_name_and_loses_their_id(society):
    society("add", person={"person": 5, "name": "Goblin"})
    society("link", who=id("ann"), toward=id(5), type="sibling")
    society("act", action="assault", actor=id("carl"), target=id(5))
    society("remove", person=id(5))
    (element,) = society("opinion", who=id("ann"), toward=id("carl"))["history"]
    assert element["target"] == {"person": None, "name": "Goblin"}
    assert society.fails("revive", person=element["target"]).kind == "input"


def test_a_watch_and_a_prepared_query_follow_acts_and_rollbacks(society):
    asked = {"goal": "resents(Who, Me)"}
    watch = society("watch", **asked, given={"Me": id("carl")})
    query = society("prepare", **asked, given=["Me"])
    mark, bob = society("checkpoint"), [{"Who": {"person": "bob", "name": "bob"}}]
    society("act", action="assault", actor=id("carl"), target=id("bob"))
    assert society("watch.changes", watch=watch) == {"added": bob, "removed": []}
    assert society("watch.rows", watch=watch) == bob
    assert society("prepared.run", query=query, given={"Me": id("carl")}) == bob
    society("rollback", checkpoint=mark)
    assert society("watch.changes", watch=watch) == {"added": [], "removed": bob}
    society("watch.close", watch=watch)
    assert society.fails("watch.rows", watch=watch).kind == "handle"


def test_supposing_gives_results_and_leaves_no_trace(game, society):
    society("subscribe")
    before = society("dumps")
    act = {"action": "assault", "actor": id("carl"), "target": id("bob")}
    ask = {"method": "opinion", "params": {"who": id("bob"), "toward": id("carl")}}
    outcome, opinion = society("supposing", calls=[{"method": "act", "params": act}, ask])
    assert opinion["valence"] == outcome["reactions"][0]["delta"] < 0
    calls = [{"method": "act", "params": act}, {"method": "query", "params": {"goal": "nope"}}]
    assert society.fails("supposing", calls=calls).kind == "rule"
    for lasting in ("close", "prepare", "watch"):
        calls = [{"method": lasting, "params": {"goal": "person(P)"}}]
        assert "cannot be called inside" in str(society.fails("supposing", calls=calls))
    assert society("dumps") == before and game.news == []


def test_rules_sent_as_text_replace_those_of_the_same_name(society):
    def send(**texts):
        society("reload", texts=[{"name": name, "text": text} for name, text in texts.items()])

    send(one="colour(red).", two="size(1).")
    send(one="colour(blue).")
    society("reload")
    assert society("query", goal="colour(C), size(S)") == [{"C": "blue", "S": 1}]
    broken = [{"name": "one", "text": "colour(green).\nbad(X) :- knos(X, X)."}]
    error = society.fails("reload", texts=broken)
    assert (error.code, *map(error.data.get, ("file", "line", "column"))) == (2, "one", 2, 11)
    assert "knows" in error.data["problems"][0]["hint"]
    assert society("query", goal="colour(C)") == [{"C": "blue"}]


@pytest.mark.parametrize("name", ["res://rules/size.dl", "part.dl", "<core>"])
def test_a_text_replaces_itself_under_any_name(society, root, name):
    (root / "whole.dl").write_text('#include "part.dl".')
    (root / "part.dl").write_text("colour(red).")
    society("reload", mods=["whole.dl"])
    for size in (1, 2, 3):
        society("reload", texts=[{"name": name, "text": f"size({size})."}])
    assert society("query", goal="colour(C), size(S)") == [{"C": "red", "S": 3}]
    absolute = [{"name": str(root / "size.dl"), "text": ""}]
    assert "absolute path" in str(society.fails("reload", texts=absolute))


def test_a_secret_is_seen_according_to_each_person(society):
    rules = "#include <core/knowledge>.\nsecret(E) :- event(E, steal, _, _, _)."
    society("reload", texts=[{"name": "thief.dl", "text": rules}])
    society("act", action="steal", actor=id("carl"), target=id("bob"))
    goal = "did(carl, steal, bob)"
    assert (
        society("query", goal=goal) == [{}] == society("query", goal=goal, according_to=id("carl"))
    )
    assert society("query", goal=goal, according_to=id("bob")) == []


def test_subscribing_adds_kinds_and_unsubscribing_takes_them_away(game, society):
    def told():
        game.news.clear()
        society("act", action="assault", actor=id("carl"), target=id("bob"))
        return [(len(news["events"]), len(news["reactions"])) for news in game.news]

    society("subscribe", kinds=["event"])
    society("subscribe", kinds=["reaction", "event"])
    assert told() == [(1, 1)]
    society("unsubscribe", kinds=["event"])
    assert told() == [(0, 1)]
    game.full = True
    assert told() == told() == []
    game.full = False
    assert told() == [(0, 1)] and game.news[0]["missed"] == 2

    game.full = True
    assert told() == []
    society("status")
    game.full = False
    society("status")  # It makes no news, but the loss must not go untold.
    assert [news["missed"] for news in game.news] == [1]


@pytest.mark.slow
def test_names_follow_a_wedding_and_its_rollback(game):
    call = game.on(game("generate", setting="village", people=40, seed=1))
    one = call("add_person", name="Ada Quill", gender="female", age=25)
    other = call("add_person", name="Bram Voss", gender="male", age=25)
    rule = "starts(E, spouse(A, B), forever) :- event(E, wed_them, A, B, _)."
    call("reload", texts=[{"name": "wed.dl", "text": rule}])
    mark = call("checkpoint")
    call("act", action="wed_them", actor=one, target=other)
    married = call("profiles", people=[one, other])
    assert married[0]["surname"] == married[1]["surname"]
    assert all(each["person"]["name"].endswith(each["surname"]) for each in married)
    call("rollback", checkpoint=mark)
    assert [each["person"] for each in call("profiles", people=[one, other])] == [one, other]


def test_a_client_that_leaves_no_longer_stands_in_the_way_of_a_reload(game, society):
    society("reload", texts=[{"name": "mine", "text": "mine(1)."}])
    society("prepare", goal="mine(X)")
    emptied = [{"name": "mine", "text": ""}]
    assert society.fails("reload", texts=emptied).kind == "rule"
    game.client.leave()
    society("reload", texts=emptied)
