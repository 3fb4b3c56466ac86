"""`folkways run`: advances a saved town."""

from pathlib import Path
from typing import Annotated

import typer

from folkways.tools import options

_INTERRUPTED = 130


def run(
    save: Annotated[Path, typer.Argument(help="A saved town.")],
    output: options.OutputOption,
    days: Annotated[int, typer.Option(min=0, metavar="N", help="How many days to run.")] = 1,
    rules: options.RulesOption = None,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
    lose_state: options.LoseStateOption = False,
) -> None:
    """Advance a saved town by some days.

    Ctrl-C stops at the end of a day, and saves the town as it then is.
    """
    from folkways.tools.loading import check_destination, load_code, open_save
    from folkways.tools.progress import play_days
    from folkways.tools.text import Tally, headline

    code = load_code(primitives)
    check_destination(output)
    world, tally = open_save(save, code, rules or (), backend, lose_state=lose_state), Tally()
    finished = play_days(world, days, tally.add)
    world.save(output)
    typer.echo(f"{'Ran' if finished else 'Stopped after'} {tally}")
    typer.echo(f"Saved {output} ({headline(world)}).")
    if not finished:
        raise typer.Exit(_INTERRUPTED)
