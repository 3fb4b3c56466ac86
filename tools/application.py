"""Gathers the modules of `commands` into one typer application."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from folkways.tools import commands


def application(asked: list[str]) -> typer.Typer:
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
