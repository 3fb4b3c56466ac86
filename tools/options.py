"""The options that several commands share. `loading.py` acts on them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from folkways.tools.wildcards import matching_paths


class Backend(StrEnum):
    compiled = "compiled"
    pydatalog = "pydatalog"


BackendOption = Annotated[
    Backend, typer.Option("--backend", case_sensitive=False, help="What runs the rules.")
]
PrimitivesOption = Annotated[
    str | None,
    typer.Option(
        "--primitives",
        metavar="MODULE:NAME",
        help="A game's own Primitives, such as game:primitives.",
    ),
]
RulesOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rules",
        metavar="FILE",
        callback=lambda typed: matching_paths(typed or ()),
        help="A rule file; in a town, a mod. May be given many times.",
    ),
]
LanguageOption = Annotated[
    list[str] | None,
    typer.Option(
        "--language",
        metavar="FILE",
        help="A translation, or a shipped one such as fr. May be given many times.",
    ),
]
LoseStateOption = Annotated[
    bool,
    typer.Option(
        "--lose-state", help="Drop a save's rows of #state that --rules has no place for."
    ),
]
WorldOption = Annotated[Path | None, typer.Option("--world", metavar="SAVE", help="A saved town.")]
SettingOption = Annotated[
    str | None,
    typer.Option("--setting", metavar="SETTING", help="Generate a town of this setting."),
]
OutputOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="SAVE", help="Where to save the town.")
]
PeopleOption = Annotated[
    int, typer.Option("--people", min=1, metavar="N", help="How many live in the town.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        "--jobs",
        "-j",
        min=1,
        max=1024,
        metavar="N",
        help="Processes.",
        show_default="all cores",
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
]
SeedOption = Annotated[int, typer.Option("--seed", metavar="S", help="Fixes every random choice.")]
