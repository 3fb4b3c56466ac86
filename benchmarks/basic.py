"""The town on which the engine's own costs are measured, apart from those of the rule modules."""

import re
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

from folkways.worldgen import generate_world


def basic_town(people, seed, mods=()):
    """A `prohibition` town that is run by its `norms.dl` alone, and any mods."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "basic")
        shutil.copytree(str(files("folkways.rules") / "prohibition"), folder)
        (folder / "norms.dl").write_text("#include <prohibition/norms>.", encoding="utf-8")
        charter = folder / "setting.toml"
        text = re.sub(r"(?m)^rules = .*", 'rules = ["norms.dl"]', charter.read_text("utf-8"))
        charter.write_text(text, encoding="utf-8")
        return generate_world(folder, people=people, seed=seed, mods=mods)
