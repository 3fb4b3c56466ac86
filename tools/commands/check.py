"""`folkways check`: finds the errors in rule files and settings, and warns of likely slips."""

from typing import Annotated

import typer

from folkways.tools.options import PrimitivesOption
from folkways.tools.wildcards import matching_paths


def check(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH", help="Rule files and tests, TOML, translations, folders or settings."
        ),
    ],
    setting: Annotated[
        str | None,
        typer.Option("--setting", metavar="SETTING", help="Check rule files as mods of this one."),
    ] = None,
    primitives: PrimitivesOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="A list of findings, for editors.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 on warnings too.")] = False,
) -> None:
    """Find errors and likely slips in rule files and settings."""
    import msgspec

    from folkways.tools.lint.checker import Checker
    from folkways.tools.lint.findings import MISSING
    from folkways.tools.loading import load_code
    from folkways.tools.text import counted

    checker = Checker(load_code(primitives), setting)
    findings = checker.check(matching_paths(paths))
    errors = sum(each.severity == "error" for each in findings)
    if as_json:
        typer.echo(msgspec.json.encode([each.as_json() for each in findings]))
    else:
        faults = [each for each in findings if each.code != MISSING]
        to_do = findings[len(faults) :]
        for line in (*faults, *[""] * bool(faults and to_do), *to_do, *checker.notes):
            typer.echo(line)
        counts = {"error": errors, "warning": len(findings) - errors}
        found = ", ".join(counted(number, kind) for kind, number in counts.items() if number)
        typer.echo(f"Checked {counted(len(checker.files), 'file')}: {found or 'all is well'}.")
    if errors or (strict and findings):
        raise typer.Exit(1)
