"""The `folkways` command. Exits 0 on success, 1 on a fault in the input, 2 on wrong usage."""

import sys
from io import TextIOWrapper

from folkways.engine.errors import FolkwaysError
from folkways.engine.libraries import COMMAND_LINE, MissingLibrary, needing


def main(arguments: list[str] | None = None) -> None:
    """Runs one command, and ends by raising SystemExit."""
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # A frozen program starts its workers by running itself.
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal that cannot show an accented name should still show the rest of the answer.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with needing(COMMAND_LINE):
            from folkways.tools.application import application
            from folkways.tools.text import describe
    except MissingLibrary as error:
        sys.exit(str(error))
    try:
        with needing():
            application(arguments[:1])(arguments, prog_name="folkways")
    except (FolkwaysError, OSError) as error:
        print(describe(error), file=sys.stderr)
        sys.exit(1)
