"""Assembles a whole town, new or saved, and fixes the order of its day."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from folkways.engine import arguments
from folkways.engine.acts.estates import Estates
from folkways.engine.acts.judge import Judge
from folkways.engine.amounts import whole
from folkways.engine.days import System
from folkways.engine.errors import SaveError
from folkways.engine.logic import Bundle, Primitives, Rulebook
from folkways.engine.market import Market
from folkways.engine.parts import Parts
from folkways.engine.saves.container import read_save
from folkways.engine.saves.social import restore_social
from folkways.engine.saves.town import restore_people
from folkways.engine.settings import SettingFile
from folkways.engine.state.store import State
from folkways.engine.streams import stream_seed
from folkways.engine.systems.agenda import Agenda
from folkways.engine.systems.fading import Fading
from folkways.engine.town.shops import Shops
from folkways.engine.town.tavern import Evenings
from folkways.engine.town.town import Town
from folkways.engine.town.trading import Trading
from folkways.engine.town.wages import Wages
from folkways.engine.vendors import PricingModel
from folkways.engine.world import World
from folkways.predicates.standard import standard_primitives
from folkways.worldgen.characters import Characters
from folkways.worldgen.founding import found_town
from folkways.worldgen.life import Life
from folkways.worldgen.reopening import (
    File,
    Objects,
    building,
    finder,
    opening,
    require_code,
    resume,
    rules_for,
)
from folkways.worldgen.setting import Setting, find_setting, rule_files
from folkways.worldgen.societies import social_systems

Production = Mapping[str, Callable[..., Any]]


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
) -> World:
    """A new town of exactly `people`, plus the player and the setting's hand-written characters.

    `setting` is a shipped name or a folder. `mods` are rule files loaded after the setting's.
    """
    size, seed = whole("people", people, least=1), arguments.seed(seed)
    folder = find_setting(setting)
    with building():
        loaded = Setting.read(folder)
        bundle = Bundle.read(*rule_files(folder), *arguments.files(mods))
        world, town = _assemble(loaded, seed, bundle, primitives, production, pricing, backend)
        found_town(world, town, loaded, size)
    for system in arguments.several("systems", systems):
        world.add_system(system)
    return world


def load_world(
    path: File,
    *,
    primitives: Primitives | None = None,
    systems: Sequence[System] = (),
    production: Production | None = None,
    pricing: Sequence[PricingModel] = (),
    objects: Objects = (),
    rules: Sequence[File] = (),
    mods: Sequence[File] = (),
    backend: str = "compiled",
) -> World:
    """Opens a saved town, given whatever code of the game's own it was saved with.

    `rules` take the place of the saved ones, and `mods` are added. `objects` supplies any of the
    game's objects that were passed as details of an act.
    """
    with opening(path):
        save = read_save(arguments.file("path", path))
        if save.town is None:
            raise SaveError(f"{path}: holds a society and no town; open it with load_society")
        models = [getattr(each, "name", "") for each in pricing]
        require_code(path, save, primitives, systems, production or (), models)
        files = {name: SettingFile(name, text) for name, text in save.town.files.items()}
        setting = Setting.of(save.town.setting, files)
        bundle, seed = rules_for(save, rules, mods), int(save.social.seed)
        world, town = _assemble(setting, seed, bundle, primitives, production, pricing, backend)
        members = restore_people(town.state, save.town.people)
        restore_social(town.parts, save.social, members, finder(path, objects, primitives))
        resume(town.parts, save, systems)
    return world


def _assemble(
    setting: Setting,
    seed: int,
    bundle: Bundle,
    primitives: Primitives | None,
    production: Production | None,
    pricing: Sequence[PricingModel],
    backend: str,
) -> tuple[World, Town]:
    """A world with nobody in it yet."""
    market_seed = stream_seed(seed, "market")
    state = State(seed, Market(setting.economy, 0, market_seed, town=True, production=production))
    assert state.holdings
    standard = standard_primitives(state, setting.charter.first_year)
    book = Rulebook(bundle, primitives=primitives, standard=standard, backend=backend)
    estates = Estates(state, state.holdings, book, setting.customs.of_working_age)
    town = Town(Parts(state, book, Judge(state, book, closed=True, estates=estates)))
    town.parts.clock.systems += _day(town, setting, pricing)
    files = {name: file.text for name, file in setting.files.items()}
    return World(town, Characters(town, setting), setting.name, files), town


def _day(town: Town, setting: Setting, pricing: Sequence[PricingModel]) -> list[System]:
    parts, seed, traits = town.parts, town.state.seed, setting.traits
    wages = {name: round(post.wage * 100) for name, post in setting.charter.posts.items()}
    day: list[System] = [
        Fading(parts),
        Life(town, setting),
        *social_systems(parts),
        Wages(town, wages),
        Trading(town),
    ]
    if setting.shops:
        day.append(Shops(town, setting.files["shops.toml"], setting.shops, pricing))
    if setting.tavern:
        day.append(Evenings(town, setting.tavern, lambda own, id: traits.big_five(own, seed, id)))
    return [*day, Agenda(parts, held=True)]
