"""`folkways fmt`: puts rule files in the standard layout."""

from typing import Annotated

import typer

from folkways.tools.wildcards import matching_paths


def fmt(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...", help="Rule files, folders of them, or - for standard input."
        ),
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing: show what would change, and exit 1.")
    ] = False,
) -> None:
    """Lay out rule files and their tests."""
    from folkways.engine.errors import FolkwaysError
    from folkways.tools.layout.rewrites import STDIN, Rewrite, rule_files
    from folkways.tools.text import counted, describe

    if STDIN in paths and len(paths) > 1:
        raise typer.BadParameter("give `-` by itself, or else files and folders")
    changed = unchanged = failed = 0
    for path in rule_files(matching_paths(paths)):
        try:
            rewrite = Rewrite.of(path)
            if check:
                typer.echo(rewrite.difference(), nl=False)
            elif path == STDIN:
                typer.echo(rewrite.new.encode(), nl=False)
            elif rewrite.is_needed:
                rewrite.write()
                typer.echo(f"Laid out {path}")
        except (FolkwaysError, OSError) as error:
            typer.echo(describe(error), err=True)
            failed += 1
        else:
            changed += rewrite.is_needed
            unchanged += not rewrite.is_needed
    if paths != [STDIN]:
        counts = {
            "would change" if check else "changed": changed,
            "already laid out": unchanged,
            "left alone for errors": failed,
        }
        summary = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
        typer.echo(f"{counted(changed + unchanged + failed, 'file')}: {summary}.")
    if failed or (check and changed):
        raise typer.Exit(1)
