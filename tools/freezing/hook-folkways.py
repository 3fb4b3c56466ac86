"""PyInstaller's hook. It follows no import from Folkways to a library, until `hook` adds some."""

from folkways.tools.freezing.contents import LIBRARIES, add_contents

# Only type checkers import typing_extensions, which would bring asyncio.
excludedimports = [*sorted(LIBRARIES), "typing_extensions"]
hook = add_contents
