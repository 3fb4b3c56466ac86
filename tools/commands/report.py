"""`folkways report`: writes a page on which to browse a saved town."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from folkways.engine.errors import InputError
from folkways.engine.libraries import REPORT, require
from folkways.tools import options


def report(
    save: Annotated[Path, typer.Argument(help="A saved town.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.html", help="Where to write the page.")
    ],
    rules: options.RulesOption = None,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
    language: options.LanguageOption = None,
    lose_state: options.LoseStateOption = False,
) -> None:
    """Write one offline page on which to browse a saved town."""
    require(REPORT)

    from folkways.engine import RuleError
    from folkways.tools.loading import check_folder, load_code, open_save, use_language
    from folkways.tools.report.page import render
    from folkways.tools.text import headline

    check_folder(output)
    _check_name(save, output)
    society = open_save(save, load_code(primitives), rules or (), backend, lose_state=lose_state)
    if late := not society.view.chronicled:
        # It words the events that the save holds. Rules that cannot take it go without.
        with suppress(RuleError):
            society.reload(mods=["<core/chronicle>"])
    use_language(society, language)
    output.write_bytes(render(society, late_chronicle=late).encode(errors="replace"))
    typer.echo(f"Wrote {output} ({headline(society)}).")


def _check_name(save: Path, output: Path) -> None:
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output}: the page's name must end in .html")
    if output.exists() and save.exists() and output.samefile(save):
        raise InputError(f"{output}: would overwrite the save")
