"""Assembles a whole town, new or saved, and fixes the order of its day."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from folkways.engine import arguments
from folkways.engine.acts.estates import Estates
from folkways.engine.acts.judge import Judge
from folkways.engine.amounts import whole
from folkways.engine.arguments import File
from folkways.engine.collector import building
from folkways.engine.days import System
from folkways.engine.declarations import begin, resume
from folkways.engine.errors import SaveError
from folkways.engine.game_code import GameCode, Objects, Production, rules_for
from folkways.engine.logic import Bundle, Primitives
from folkways.engine.market import Market
from folkways.engine.parts import Parts
from folkways.engine.saves.container import Source, name_of, read_save
from folkways.engine.saves.faults import reporting_damage
from folkways.engine.saves.social import restore_social
from folkways.engine.saves.town import restore_people, seat_people
from folkways.engine.state.store import State
from folkways.engine.streams import stream_seed
from folkways.engine.systems.agenda import Agenda
from folkways.engine.town.shops import Shops
from folkways.engine.town.tavern import Evenings
from folkways.engine.town.town import Town
from folkways.engine.town.trading import Trading
from folkways.engine.town.wages import Wages
from folkways.engine.vendors import PricingModel
from folkways.engine.world import World
from folkways.predicates.standard import standard_primitives
from folkways.predicates.state import host_for
from folkways.worldgen.casting import Casting, saved_cast
from folkways.worldgen.ceremonies import Ceremonies
from folkways.worldgen.characters import Characters
from folkways.worldgen.founding import found_town
from folkways.worldgen.life import Life
from folkways.worldgen.namesakes import Namesakes
from folkways.worldgen.saved_towns import check_holdings, check_systems, saved_setting
from folkways.worldgen.setting import Setting, find_setting, rule_files
from folkways.worldgen.societies import morning_systems, social_systems


def generate_world(
    setting: File,
    people: int = 1200,
    seed: int = 0,
    *,
    mods: Sequence[File] = (),
    primitives: Primitives | None = None,
    systems: Sequence[System] = (),
    production: Production | None = None,
    pricing: Sequence[PricingModel] = (),
    backend: str = "compiled",
    budget: int | None = None,
) -> World:
    """A new town of exactly `people`, plus the player and the setting's hand-written characters.

    `setting` is a shipped name or a folder. `mods` are rule files loaded after the setting's.
    `budget` is the work that one query may do. A whole day may do that, and more for each person.
    """
    size, seed = whole("people", people, least=1), arguments.seed(seed)
    folder = find_setting(setting)
    code = GameCode(primitives, systems, production, pricing, backend, budget)
    with building():
        loaded = Setting.read(folder)
        bundle = Bundle.read(*rule_files(folder), *arguments.files(mods))
        return found_world(loaded, bundle, size, seed, code)


def found_world(setting: Setting, bundle: Bundle, people: int, seed: int, code: GameCode) -> World:
    """As `generate_world`, from a setting and rules that have been read. It needs no files."""
    with building():
        casting = Casting(setting)
        world, parts = _assemble(bundle, replace(code, cast=casting.by_id), setting, seed)
        founders = people + len(setting.charter.characters) + len(setting.cast.members)
        with parts.limited("founding the town", founders):
            found_town(world, Town(parts), setting, people, casting)
        begin(parts)
    code.add_systems(parts.clock)
    return world


def load_world(
    path: Source,
    *,
    primitives: Primitives | None = None,
    systems: Sequence[System] = (),
    production: Production | None = None,
    pricing: Sequence[PricingModel] = (),
    objects: Objects | None = (),
    rules: Sequence[File] = (),
    mods: Sequence[File] = (),
    backend: str = "compiled",
    budget: int | None = None,
    lose_state: bool = False,
) -> World:
    """Opens a saved town from a path, a binary file or bytes, given the game's own code again.

    `rules` take the place of the saved ones, and `mods` are added. `objects` supplies any of the
    game's objects that were passed as details of an act.
    """
    name, code = name_of(path), GameCode(primitives, systems, production, pricing, backend, budget)
    with building(), reporting_damage(name):
        save = read_save(path, budget)
        if save.town is None:
            raise SaveError(f"{name}: holds a society and no town; open it with load_society")
        code.require(name, save.code)
        setting, members = saved_setting(save.town), restore_people(save.town.people)
        code = replace(code, cast=saved_cast(setting.cast, save.town.cast, members))
        world, parts = _assemble(
            rules_for(save.rules, rules, mods), code, setting, int(save.social.seed)
        )
        seat_people(parts.state, members, save.town.people)
        held = restore_social(parts, save.social, members, code.finder(name, objects))
        check_systems(parts.state, setting, save.systems)
        code.resume(parts.clock, save.systems, save.position)
        check_holdings(parts.state, setting, held)
        resume(parts, held, save.rules, lose_state=lose_state)
        del save, held  # The collector is about to walk whatever is left.
    return world


def _assemble(bundle: Bundle, code: GameCode, setting: Setting, seed: int) -> tuple[World, Parts]:
    """A world with nobody in it yet, and its parts."""
    market_seed = stream_seed(seed, "market")
    state = State(
        seed, Market(setting.economy, 0, market_seed, town=True, production=code.production)
    )
    assert state.holdings
    host = replace(host_for(state), cast=code.cast)
    book = code.rulebook(bundle, standard_primitives(state, setting.charter.first_year), host=host)
    businesses = [*setting.shops, *([setting.tavern.house.keeper] if setting.tavern else [])]
    estates = Estates(state, state.holdings, book, setting.customs.of_working_age, businesses)
    namesakes = Namesakes(state)
    ceremonies = Ceremonies(state, setting, namesakes)
    judge = Judge(state, book, closed=True, estates=estates, customs=ceremonies)
    town = Town(Parts(state, book, judge))
    town.parts.clock.systems += _day(town, setting, code.pricing, namesakes)
    files = {name: file.text for name, file in setting.files.items()}
    again = partial(_assemble, setting=setting, seed=seed)
    return World(town, code, again, Characters(town, setting), setting.name, files), town.parts


def _day(
    town: Town, setting: Setting, pricing: Sequence[PricingModel], namesakes: Namesakes
) -> list[System]:
    parts, seed, traits = town.parts, town.state.seed, setting.traits
    wages = {name: round(post.wage * 100) for name, post in setting.charter.posts.items()}

    def big_five(own: tuple[str, ...], id: int) -> Sequence[float]:
        """A trait that the setting lacks, as in an edited save, leans no way."""
        return traits.big_five([each for each in own if each in traits.names], seed, id)

    day: list[System] = [
        *morning_systems(parts),
        Life(town, setting, namesakes),
        *social_systems(parts),
        Wages(town, wages),
        Trading(town),
    ]
    if setting.shops:
        day.append(Shops(town, setting.files["shops.toml"], setting.shops, pricing))
    if setting.tavern:
        day.append(Evenings(town, setting.tavern, big_five))
    return [*day, Agenda(parts, deferred=True)]
