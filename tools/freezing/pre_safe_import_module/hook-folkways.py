"""Shows PyInstaller the folders of a plain editable install, whose import hook it cannot follow."""

from pathlib import Path
from typing import Any

from folkways import engine


def pre_safe_import_module(api: Any) -> None:
    api.append_package_path(str(Path(engine.__file__).parents[1]))
