"""The `folkways` command. Exits 0 on success, 1 on a fault in the input, 2 on wrong usage."""

import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules
from typing import Annotated

import typer

from folkways.engine.errors import FolkwaysError
from folkways.tools import commands
from folkways.tools.text import describe


def main(arguments: list[str] | None = None) -> None:
    """Runs one command, and ends by raising SystemExit."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that cannot show an accented name should still show the rest of the answer.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _application(arguments[:1])(arguments, prog_name="folkways")
    except (FolkwaysError, OSError) as error:
        typer.echo(describe(error), err=True)
        sys.exit(1)


def _application(asked: list[str]) -> typer.Typer:
    """Only the command that was asked for is imported, unless all must be listed."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_folkways)
    names = [module.name for module in iter_modules(commands.__path__)]
    for name in [name for name in names if name in asked] or names:
        command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"folkways {version('folkways')}")
        raise typer.Exit


def _folkways(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A living town for your game, run by rules that can say why."""
