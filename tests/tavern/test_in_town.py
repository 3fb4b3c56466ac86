import pytest
from vendors.towns import assert_reconciles, mod, setting_with

from folkways.engine import InputError, KeptOut, Primitives, RuleError, SettingError, StayedAway
from folkways.engine.tavern import Arrived, Patron, Served, WalkedOut
from folkways.engine.vendors import Refused
from folkways.worldgen import generate_world, load_world

pytestmark = pytest.mark.slow
HOUR = 3600


def evenings(world, days, kind):
    return [h for _ in range(days) for h in world.tick().news("tavern") if isinstance(h, kind)]


@pytest.fixture
def inn():
    """A village whose inn has just opened, for the game to serve."""
    world = generate_world("village", people=150, seed=3)
    world.tavern.self_service = False
    world.tick()
    return world


def guest(world, name):
    person = world.add_person(name, traits=["drinker", "honest"])
    return person, world.tavern.admit(person)


def test_patrons_pay_the_keeper_from_their_own_purses(inn):
    tavern = inn.tavern
    before = {person: inn.cash(person) for person in inn.people}
    served = [h for h in tavern.run(5 * HOUR) if isinstance(h, Served)]
    for order in served:
        before[tavern.person(order.patron)] -= order.paid
        before[tavern.keeper] += order.paid
    assert tavern.takings == pytest.approx(sum(order.paid for order in served))
    assert served and {person: inn.cash(person) for person in inn.people} == pytest.approx(before)
    assert_reconciles(inn)


def test_service_and_company_leave_history(inn):
    tavern = inn.tavern
    (ann, first), (bob, second), (cy, _) = (guest(inn, name) for name in ("Ann", "Bob", "Cy"))
    tavern.advance(10)
    tavern.serve(first)
    tavern.serve(second)
    walked = [tavern.person(h.patron) for h in tavern.advance(HOUR) if isinstance(h, WalkedOut)]
    tavern.close()
    assert cy in walked
    (grudge,) = inn.opinion(cy, tavern.keeper).history
    assert grudge.delta == -10 and "gave up waiting" in grudge.reason
    assert inn.query("stays_away(P, K)", P=cy, K=tavern.keeper)
    with pytest.raises(InputError, match="is closed"):
        tavern.serve()

    inn.tick()
    tickets = [tavern.admit(person) for person in (ann, bob)]
    tavern.advance(0)
    assert tavern.admit(ann) == tickets[0]
    assert all(tavern.serve(ticket).lines for ticket in tickets)
    tavern.close()
    assert 5 in [element.delta for element in inn.opinion(ann, tavern.keeper).history]
    assert inn.query("link(A, B, acquaintance)", A=ann, B=bob)


def test_the_speakeasy_door_says_why():
    world = generate_world("prohibition", people=300, seed=3)
    tavern = world.tavern
    missing = evenings(world, 30, KeptOut | StayedAway)
    assert any("door knows" in each.reason for each in missing)
    tavern.self_service = False
    world.tick()
    with pytest.raises(Refused, match="is a police officer"):
        tavern.admit(world.add_person("Eliot Ness", role="police"))


def test_a_shortage_reaches_the_bar_and_passes():
    world = generate_world("prohibition", people=300, seed=3)

    def poured(days):
        return sum(line.quantity for h in evenings(world, days, Served) for line in h.lines)

    world.advance(30)
    usual, price = poured(15), world.tavern.menu.items["gin"].price
    halt = world.market.halt("bootlegger")
    world.market.destroy("liquor")
    world.advance(15)
    assert poured(15) < usual / 5
    assert world.tavern.menu.items["gin"].price > price
    world.market.lift(halt)
    world.advance(45)
    assert poured(15) > usual / 2
    assert_reconciles(world)


def test_drinking_companions_do_not_pile_up(tmp_path):
    world = generate_world("village", 150, 3, mods=mod(tmp_path, "#replace wants/4."))

    def acquaintances():
        return len(world.query("link(A, B, acquaintance), not player(A), not player(B)"))

    world.advance(30)
    assert acquaintances() > 10
    world.tavern.turn(threshold=1)
    world.advance(61)
    assert acquaintances() == 0


def test_the_game_fixes_a_price_until_it_lets_go(inn):
    inn.tavern.set_price("ale", 0)
    inn.tick()
    orders = [h for h in inn.tavern.run(5 * HOUR) if isinstance(h, Served)]
    assert {line.price for h in orders for line in h.lines if line.item == "ale"} == {0}
    inn.tavern.set_price("ale", None)
    inn.tick()
    assert inn.tavern.menu.items["ale"].price > 1
    with pytest.raises(InputError, match="price must be"):
        inn.tavern.set_price("ale", -1)


def test_a_killing_in_the_queue_or_behind_the_bar(inn):
    tavern, keeper = inn.tavern, inn.tavern.keeper
    ann, ticket = guest(inn, "Ann")
    guest(inn, "Bob")
    tavern.advance(0)
    inn.act("kill", inn.player, ann)
    assert ticket not in tavern.queue
    assert tavern.serve().patron.name == "Bob"
    inn.act("kill", inn.player, keeper)
    assert not tavern.open
    tavern.self_service = True
    assert evenings(inn, 6, Served) and tavern.keeper.alive
    assert_reconciles(inn)


@pytest.mark.parametrize("setting", ["village", "prohibition", "court"])
def test_a_save_in_mid_evening_has_the_same_future(tmp_path, setting):
    def ending(world):
        world.advance(5 - world.day + world.paused)
        world.save(tmp_path / "end.folk")
        return (tmp_path / "end.folk").read_bytes()

    world = generate_world(setting, people=60, seed=5)
    world.advance(2)
    saves = []
    while not (day := world.tick(budget_ms=0)).done:
        if "shops" in day.seconds:
            saves.append(tmp_path / f"{len(saves)}.folk")
            world.save(saves[-1])
    expected = ending(generate_world(setting, people=60, seed=5))
    assert len(saves) > 8
    assert all(ending(load_world(save)) == expected for save in saves[::3])


def test_an_open_bar_is_saved_with_its_queue(inn, tmp_path):
    guest(inn, "Ann")
    inn.tavern.advance(60)
    inn.save(tmp_path / "open.folk")
    twin = load_world(tmp_path / "open.folk")
    assert twin.tavern.queue == inn.tavern.queue != {}
    assert twin.tavern.run(5 * HOUR) == inn.tavern.run(5 * HOUR)


def test_a_rule_that_raises_at_the_door_loses_nothing(tmp_path):
    game, broken = Primitives(), []

    @game.predicate("+")
    def banned(person):
        return 1 / (not broken) < 0

    mods = mod(tmp_path, "kept_out(P, K) :- banned(P), person(K).")
    world, twin = (generate_world("village", 100, 3, mods=mods, primitives=game) for _ in range(2))
    expected = twin.tick().news("tavern")
    broken.append(True)
    with pytest.raises(RuleError):
        world.tick()
    broken.clear()
    assert world.tick().news("tavern") == expected
    assert any(isinstance(each, Arrived) for each in expected)


def test_both_back_ends_have_the_same_evenings():
    compiled, reference = (
        evenings(generate_world("prohibition", 40, 1, backend=backend), 2, object)
        for backend in ("compiled", "pydatalog")
    )
    assert compiled == reference != []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('keeper = "inkeeper"', r":4: house.keeper: .*did you mean `innkeeper`"),
        ('keeper = "grocer"', "already keeps a shop"),
        ('keeper = "innkeeper"\nweekend = [7]', r":5: .*from 0 to 6"),
        ('keeper = "innkeeper"\n[supplies]\nael = {good = "food", servings = 1}', ":6: .*`ale`"),
        ('keeper = "innkeeper"\n[supplies]\nale = {good = "fod", servings = 1}', ":6: .*`food`"),
    ],
)
def test_a_bad_file_says_where(tmp_path, text, message):
    text = f'items.ale.value = 2\n[house]\nname = "Inn"\n{text}'
    with pytest.raises(SettingError, match=message):
        generate_world(setting_with(tmp_path, "village", tavern=text), 50)


def test_a_strange_ticket_or_patron_is_a_clear_error(inn):
    guest(inn, "Ann")
    inn.tavern.advance(0)
    with pytest.raises(InputError, match="ticket must be"):
        inn.tavern.serve([])
    with pytest.raises(InputError, match="one of this tavern's orders"):
        inn.tavern.person(Patron("Nobody", purse=10**6))


def test_an_item_from_no_good_is_stocked_afresh_each_evening(tmp_path):
    text = 'house = {name = "Inn", keeper = "innkeeper"}\n'
    text += "items.pie = {value = 4, price = 1, stock = 1}"
    world = generate_world(setting_with(tmp_path, "village", tavern=text), 60)
    sold = [sum(order.paid for order in evenings(world, 1, Served)) for _ in range(6)]
    assert max(sold) == 1 < sum(sold)


def test_a_visit_that_the_rules_cannot_judge_is_skipped_for_good(tmp_path):
    rule = "reacts(E, P, Keeper, typo, lots, 1) :- event(E, drink, P, Keeper, 1)."
    world = generate_world("village", 150, 3, mods=mod(tmp_path, rule))
    with pytest.raises(RuleError, match="must be a number"):
        world.tick()
    world.skip_step()
    assert evenings(world, 4, Served)
    assert world.day == 4
