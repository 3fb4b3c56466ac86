"""Many of the engine's relations can run out on one morning, over many steps."""

from folkways.engine.systems import expiry
from folkways.worldgen import load_society

FEAST = "starts(E, trait(P, drunk), 1) :- event(E, feast, _, _, _), person(P)."


def feasted(society_of, guests):
    town = society_of(FEAST, people=[f"p{n}" for n in range(guests)])
    town.act("feast", "p0")
    assert len(town.query("trait(P, drunk)")) == guests
    return town


def test_each_is_looked_at_a_few_times_however_many_there_are(society_of, monkeypatch):
    town, looks, outlasts = feasted(society_of, 200), [], expiry.outlasts
    monkeypatch.setattr(expiry, "outlasts", lambda *days: looks.append(days) or outlasts(*days))
    town.tick()
    assert not town.query("trait(P, drunk)") and 200 <= len(looks) <= 3 * 200


def test_a_rollback_a_removal_or_a_save_among_them_changes_nothing(society_of):
    town = feasted(society_of, 15)
    while len(town.query("trait(P, drunk)")) == 15:
        town.tick(budget_ms=0)
    town.remove("p5")
    town.facts.add("trait", "p9", "drunk", days=3)
    loaded = load_society(town.dumps())
    with town.supposing():
        town.tick()
    for each in (town, loaded):
        each.tick()
    assert town.dumps() == loaded.dumps()
    assert [row.P for row in town.query("trait(P, drunk)")] == ["p9"]
