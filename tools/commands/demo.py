"""`folkways demo`."""

from typing import Annotated

import typer

from folkways.tools.options import Backend, LanguageOption


def demo(
    seed: Annotated[int, typer.Option(help="Fixes the town and all that happens in it.")] = 7,
    people: Annotated[int, typer.Option(min=100, help="How many live there.")] = 1200,
    backend: Annotated[
        Backend, typer.Option(case_sensitive=False, help="pydatalog is far slower.")
    ] = Backend.compiled,
    setting: Annotated[
        str, typer.Option(metavar="SETTING", help="A shipped setting, or a folder.")
    ] = "prohibition",
    language: LanguageOption = None,
) -> None:
    """Generate a town, play a short story in it, and show the reasons and the market's response."""
    from rich.console import Console

    from folkways.engine import InputError
    from folkways.tools.feud import GOOD, offers_feud, play_feud
    from folkways.tools.intrigue import CAST, offers_intrigue, play_intrigue
    from folkways.tools.loading import use_language
    from folkways.tools.progress import load_kernels
    from folkways.worldgen import generate_world

    world = generate_world(setting, people=people, seed=seed, backend=str(backend))
    use_language(world, language)
    if offers_intrigue(world):
        play = play_intrigue
    elif offers_feud(world):
        play = play_feud
    else:
        raise InputError(
            f"{setting} has no story for the demo, which needs rules for `{CAST}` or "
            f"`restricted({GOOD})`; to look round its town, use `folkways repl --setting`"
        )
    load_kernels()
    play(Console(markup=False, highlight=False, emoji=False), world, seed)
