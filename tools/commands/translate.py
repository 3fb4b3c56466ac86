"""`folkways translate`: writes a translation to fill in, or brings one up to date."""

from pathlib import Path
from typing import Annotated

import typer

from folkways.engine.errors import InputError
from folkways.tools import options
from folkways.tools.writing import replace_file


def translate(
    setting: Annotated[
        str, typer.Argument(metavar="SETTING", help="A shipped setting, a folder or a rule file.")
    ],
    to: Annotated[str, typer.Option("--to", metavar="LANGUAGE", help="Such as fr or pt-BR.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE.ftl", help="What to write or update."),
    ],
    rules: options.RulesOption = None,
    primitives: options.PrimitivesOption = None,
) -> None:
    """Write a translation to fill in, or bring one up to date.

    Whatever has been translated is kept, and so are comments.
    """
    from folkways.engine.logic import Primitives
    from folkways.engine.text.ftl import MAX_BYTES, FluentFile
    from folkways.tools.loading import check_folder, load_code
    from folkways.tools.translation.originals import originals_of
    from folkways.tools.translation.update import progress, updated
    from folkways.worldgen.setting import find_setting

    check_folder(output)
    if output.suffix.lower() != ".ftl":
        raise InputError(f"{output}: a translation's name must end in .ftl")
    old = FluentFile.read(output) if output.exists() else FluentFile(str(output), "")
    is_rules = setting.lower().endswith(".dl") or setting.startswith("<")
    folder, files = (None, [setting]) if is_rules else (find_setting(setting), [])
    game = load_code(primitives).get("primitives") or Primitives()
    originals = originals_of(folder, [*files, *(rules or ())], game)
    new = FluentFile(str(output), updated(old, originals, to))
    data = new.text.replace("\n", old.newline).encode()
    if len(data) > MAX_BYTES:
        raise InputError(f"{output}: would be past the limit of {MAX_BYTES:,} bytes")
    if new.text != old.text:
        replace_file(output, data)
    typer.echo(f"{progress(new, originals)}.")
