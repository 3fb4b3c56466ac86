"""The first job of someone who comes of age, or comes to town."""

from folkways.engine.state.holdings import Holdings
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town
from folkways.worldgen.setting import Setting


def start_out(town: Town, setting: Setting, person: Person, role: str | None = None) -> None:
    """Gives someone `role` or, if of working age, the job most needed; and money to start on."""
    holdings, market = town.holdings, town.market
    if role is None and not setting.customs.of_working_age(person, town.state.day):
        return
    market.set_householder(holdings.slots[person], True)
    if person.role is None:
        holdings.employ(person, role or vacancy(holdings, setting))
    holdings.pay(None, person, int(market.shortfalls([holdings.slots[person]])[0]))


def vacancy(holdings: Holdings, setting: Setting) -> str:
    """The post that is short of people, or else the trade that is most needed."""
    by_role = holdings.by_role
    workers = 1 + sum(map(len, by_role.values()))
    for name, post in setting.charter.posts.items():
        if len(by_role.get(name, ())) < round(post.share * workers):
            return name
    return holdings.market.needed_role()
