"""`folkways mutate`: finds the edits to some rules that no test would notice."""

from contextlib import suppress
from typing import Annotated

import typer

from folkways.tools.options import PrimitivesOption, WorkersOption
from folkways.tools.wildcards import matching_paths


def _percentage(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text.strip().removesuffix("%"))) <= 100:
            return value
    raise typer.BadParameter("a score is a percentage, from 0 to 100")


def mutate(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH", help='Rule files, folders, settings, or shipped rules such as "<core>".'
        ),
    ],
    least: Annotated[
        float | None,
        typer.Option(
            "--min", parser=_percentage, metavar="PERCENT", help="Exit 1 under this score."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Every edit, for other tools.")] = False,
    tests: Annotated[
        list[str] | None,
        typer.Option(
            "--tests",
            metavar="PATH",
            help="Run only the tests in this file or folder. May be given many times.",
        ),
    ] = None,
    invariants: Annotated[
        bool, typer.Option("--invariants", help="Try survivors on each #invariant too. Slow.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the edits that were caught, or do not load.")
    ] = False,
    workers: WorkersOption = None,
    primitives: PrimitivesOption = None,
) -> None:
    """Find the edits to the rules that no test would notice."""
    import msgspec

    from folkways.tools.mutation.campaign import Campaign
    from folkways.tools.mutation.report import lines, summarise
    from folkways.tools.mutation.targets import files_of_tests, rule_files
    from folkways.tools.workers import cores

    paths = matching_paths(paths)
    files = rule_files(paths)
    campaign = Campaign(files, files_of_tests(paths, files, matching_paths(tests or ())))
    invariants = invariants or not campaign.tests
    campaign.run(workers or cores(), primitives, invariants=invariants)
    summary = summarise(files, campaign, invariants=invariants)
    if as_json:
        typer.echo(msgspec.json.encode(summary))
    else:
        typer.echo("\n".join(lines(summary, everything=everything)))
    if least is not None and summary["score"] < least:
        typer.echo(f"The score is under the {least:g}% required.", err=True)
        raise typer.Exit(1)
