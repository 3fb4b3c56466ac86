"""Worlds, saves and rules."""

import os
import re
import warnings
from functools import partial
from pathlib import Path
from threading import Lock

from folkways import worldgen
from folkways.engine.logic import Bundle, Primitives
from folkways.engine.reloading import read_again
from folkways.engine.saves.container import is_base64
from folkways.tools.loading import check_destination
from folkways.tools.serve.codec import Names
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.hosting import Client, Hosted
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.social import Opened, RuleText
from folkways.tools.serve.wire.values import Person, Value

_catching_warnings = Lock()


@method("generate")
def generate(
    client: Client,
    setting: str,
    people: int = 1200,
    seed: int = 0,
    mods: list[str] | None = None,
    backend: str = "compiled",
    budget: int | None = None,
) -> Opened:
    """A new town, with families, a market and a player.

    setting: "village", "prohibition", "court", or a folder.
    people: How many, besides the player and the setting's own characters.
    """
    server = client.server
    setting, mods = server.inside(setting), server.all_inside(mods)
    make = partial(
        worldgen.generate_world, setting, people, seed, mods=mods, backend=backend, budget=budget
    )
    return server.host(make)


@method("create_society")
def create_society(
    client: Client,
    rules: list[str] | None = None,
    seed: int = 0,
    people: list[Person] | None = None,
    backend: str = "compiled",
    budget: int | None = None,
) -> Opened:
    """Relationships and norms over the game's own ids, with no market.

    rules: Rule files. The default is `["<core>"]`.
    people: Says that only these exist, and gives their names. Without it, anyone who is named
        becomes a member.
    """
    names = _names(people)
    make = partial(
        worldgen.create_society,
        ["<core>"] if rules is None else client.server.all_inside(rules),
        primitives=Primitives(label=names.get),
        seed=seed,
        people=None if people is None else [each.person for each in people],
        backend=backend,
        budget=budget,
    )
    return client.server.host(make, names)


@method("load_world")
def load_world(
    client: Client,
    path: str | None = None,
    data: bytes | None = None,
    rules: list[str] | None = None,
    mods: list[str] | None = None,
    backend: str = "compiled",
    budget: int | None = None,
    lose_state: bool = False,
) -> Opened:
    """Opens a saved town, from either `path` or `data`."""
    server = client.server
    make = partial(
        worldgen.load_world,
        _source(client, path, data),
        rules=server.all_inside(rules),
        mods=server.all_inside(mods),
        backend=backend,
        budget=budget,
        lose_state=lose_state,
    )
    return server.host(make)


@method("load_society")
def load_society(
    client: Client,
    path: str | None = None,
    data: bytes | None = None,
    people: list[Person] | None = None,
    rules: list[str] | None = None,
    mods: list[str] | None = None,
    backend: str = "compiled",
    budget: int | None = None,
    lose_state: bool = False,
) -> Opened:
    """Opens a saved society, from either `path` or `data`.

    people: Their names, which are the game's to keep.
    """
    server, names = client.server, _names(people)
    make = partial(
        worldgen.load_society,
        _source(client, path, data),
        primitives=Primitives(label=names.get),
        rules=server.all_inside(rules),
        mods=server.all_inside(mods),
        backend=backend,
        budget=budget,
        lose_state=lose_state,
    )
    return server.host(make, names)


@method("dumps")
def dumps(world: Hosted) -> bytes:
    """The save, in base64, to keep inside the game's own."""
    return world.society.dumps()


@method("save")
def save(client: Client, world: Hosted, path: str) -> None:
    """Writes a save, whole or not at all. It overwrites only a save, and makes no folder."""
    check_destination(Path(client.server.inside(path)))
    world.society.save(path)


@method("close")
def close(client: Client, world: Hosted) -> None:
    """Drops a world for every client, without saving it."""
    client.server.worlds.pop(world.handle, None)
    for guest in [*world.guests]:
        world.dismiss(guest)


@method("status")
def status(world: Hosted) -> Opened:
    """The day, whether it is paused, and the player."""
    return world.status()


@method("worlds")
def worlds(client: Client) -> list[str]:
    """The handles of all that are open, the oldest first."""
    return [*client.server.worlds]


@method("warm_up")
def warm_up(world: Hosted) -> None:
    """Compiles all that play needs. Call it on the loading screen, and after `reload`."""
    world.society.warm_up()


@method("reload")
def reload(
    client: Client,
    world: Hosted,
    rules: list[str] | None = None,
    mods: list[str] | None = None,
    texts: list[RuleText] | None = None,
    lose_state: bool = False,
) -> list[str]:
    """Changes the rules, or with no more parameters reads their files again. Returns any warnings.

    A fault leaves the old rules in force. Rules that came from a save stay as they were saved,
    until their files have been named once in `mods` or `rules`.

    texts: Further rules, sent as text. Their includes start from the root.
    """
    book = world.society.rules
    rules, mods = client.server.all_inside(rules), client.server.all_inside(mods)
    if not (rules or mods or texts):
        return read_again(book, lose_state=lose_state)
    if rules:
        bundle = Bundle.read(*rules, *mods)
    else:
        bundle = book.bundle.with_mods(*mods) if mods else book.bundle.reread()
    for each in texts or ():
        bundle = _with_text(bundle, each)
    book.reload(bundle=bundle, lose_state=lose_state)
    return []


@method("use_language")
def use_language(client: Client, world: Hosted, files: list[str]) -> list[str]:
    """Words all that a player reads in another language. Returns a warning for each faulty message.

    files: Fluent files, or shipped languages such as "fr", the later over the earlier. With none,
        text is as the rules wrote it.
    """
    with _catching_warnings, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        world.society.use_language(*map(client.server.inside, files))
    return [str(each.message) for each in caught]


@method("in_words")
def in_words(world: Hosted, value: Value) -> str:
    """A word such as a good or an action, or a person, as the player should read it."""
    return world.society.in_words(world.codec.read(value))


def _names(people: list[Person] | None) -> Names:
    return {each.person: each.name for each in people or () if each.name}


def _source(client: Client, path: str | None, data: bytes | None) -> str | bytes:
    if (path is None) == (data is None):
        raise Fault(Code.params, "give the save as either `path` or `data`")
    if is_base64(path):
        raise Fault(Code.params, "`path` holds a save in base64: send that as `data`")
    return data or b"" if path is None else client.server.inside(path)


def _with_text(bundle: Bundle, sent: RuleText) -> Bundle:
    """A text or a file that was asked for under the same name gives up its place to the text."""
    if os.path.isabs(sent.name):  # A bundle would keep only its end, which another may share.
        problem = f"`{sent.name}` is an absolute path, and a save keeps the name of each text"
        raise Fault(Code.params, f'{problem}; give one such as "mods/arson.dl"')
    roots, old = bundle.roots, _root_named(bundle, sent.name)
    if old is None:
        return bundle.with_text(sent.text, sent.name)
    others = Bundle(tuple(each for each in roots if each != old), bundle.files, bundle.extensible)
    others.paths.update(bundle.paths)
    changed = others.reread().with_text(sent.text, sent.name)
    *before, last = changed.roots
    place = roots.index(old)
    changed.roots = (*before[:place], last, *before[place:])
    return changed


def _root_named(bundle: Bundle, name: str) -> str | None:
    """A bundle puts a number before a name that another file has, as in `2/arson.dl`."""
    own = [each for each in bundle.roots if not bundle.files[each].shipped]
    if name in own:
        return name
    numbered = (each for each in own if re.fullmatch(rf"\d+/{re.escape(name)}", each))
    return next(numbered, None) if name in bundle.files else None
