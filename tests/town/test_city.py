"""Wages and evenings out in a town that is divided into steps, or has a focus."""

from world.towns import small_town

from folkways.engine.town import wages


def test_wages_in_many_steps_are_those_of_one(monkeypatch):
    whole = small_town(people=120)
    officers = [row.P for row in whole.query("role(P, police)")]
    for each in officers:
        whole.pay(each, None, whole.cash(each))
    divided = whole.fork()
    whole.advance(7)
    monkeypatch.setattr(wages, "PEOPLE_A_STEP", 9)
    divided.advance(7)
    assert divided.dumps() == whole.dumps()
    assert officers and all(whole.cash(each) > 0 for each in officers)


def test_those_out_of_focus_go_out_at_its_rate():
    world = small_town(people=120)
    near = world.people[:40]

    def callers(rest):
        world.focus(near, rest=rest)
        news = [each for _ in range(8) for each in world.tick().news("tavern")]
        return {world.tavern.person(each.patron) for each in news}

    assert set() < callers(0) <= set(near)
    assert callers(1) - set(near)


def test_a_focus_sends_nobody_to_the_tavern_more_often():
    world = small_town(people=120)
    near, days = world.people[::24], 20
    world.focus(near, rest=0)
    evenings = sum(
        len({world.tavern.person(each.patron) for each in world.tick().news("tavern")})
        for _ in range(days)
    )
    # A small town has five callers a night, so these five of its 120 should make about four calls.
    assert 0 < evenings < 3 * days * 5 * len(near) / 120
