"""`folkways repl`: the console."""

import sys
from io import TextIOWrapper

import typer

from folkways.tools import options


def repl(
    rules: options.RulesOption = None,
    world: options.WorldOption = None,
    setting: options.SettingOption = None,
    people: options.PeopleOption = 1200,
    seed: options.SeedOption = 0,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
    language: options.LanguageOption = None,
    lose_state: options.LoseStateOption = False,
) -> None:
    """Open the console on rule files or a town.

    It also reads from a pipe, and then exits 1 if any entry failed.
    """
    from folkways.tools.console.session import Session
    from folkways.tools.console.subject import Subject
    from folkways.tools.loading import load_code, open_chosen, use_language

    code = load_code(primitives)
    opened = open_chosen(rules, world, setting, people, seed, code, backend, lose_state=lose_state)
    use_language(opened, language)
    if isinstance(sys.stdin, TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    subject = Subject(opened, code.get("objects", ()))
    if not Session(subject, live=False).run():
        raise typer.Exit(1)
