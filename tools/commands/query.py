"""`folkways query`: answers one goal."""

import re
from dataclasses import replace
from typing import Annotated

import typer

from folkways.tools import options


def query(
    goal: Annotated[str, typer.Argument(help="Such as 'retaliates(X, player)'.")],
    rules: options.RulesOption = None,
    world: options.WorldOption = None,
    setting: options.SettingOption = None,
    people: options.PeopleOption = 1200,
    seed: options.SeedOption = 0,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
    language: options.LanguageOption = None,
    lose_state: options.LoseStateOption = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="A list of objects, keyed by variable.")
    ] = False,
    why: Annotated[
        bool,
        typer.Option("--why", "--why-not", help="Explain: a proof, or else the nearest misses."),
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Show only the first N answers.")
    ] = None,
) -> None:
    """Answer a goal, from rule files or in a town."""
    import msgspec

    from folkways.tools.console.entries import as_goal, typed
    from folkways.tools.console.slips import doubts, misreadings
    from folkways.tools.console.subject import Subject
    from folkways.tools.loading import load_code, open_chosen, use_language

    code = load_code(primitives)
    opened = open_chosen(rules, world, setting, people, seed, code, backend, lose_state=lose_state)
    use_language(opened, language)
    subject = Subject(opened, code.get("objects", ()))
    asked = as_goal(typed(goal, "<goal>"))
    if prefix := re.match(r"why(?:[ _]+not)?\s+(?=\w)", asked.text):
        why, asked = True, replace(asked, start=asked.start + prefix.end())
    for warning in misreadings(subject, asked):
        typer.echo(warning, err=True)
    if why:
        explanation = subject.explain(asked)
        answered = explanation.holds
        typer.echo(msgspec.json.encode(explanation.as_json()) if as_json else str(explanation))
    else:
        answers = subject.answers(asked, limit)
        answered = bool(answers.total)
        typer.echo(msgspec.json.encode(answers.as_json()) if as_json else answers.as_text())
    for doubt in doubts(subject, asked, answered):
        typer.echo(doubt, err=True)
    if not answered and subject.society and not (world or setting):
        typer.echo("Nobody lives under these rules: give --world or --setting.", err=True)
