"""A game that opens a saved town in French: `town SAVE [CACHE_FOLDER]`."""

import hashlib
import json
import sys
from importlib.util import find_spec

import psutil  # numba would import this if it could, and the hook keeps numba from bringing it.

from folkways.engine import market
from folkways.worldgen import load_world

if sys.argv[2:]:
    market.set_cache_folder(sys.argv[2])
compiled = []
market.warm_up(lambda: compiled.append(True))
world = load_world(sys.argv[1])
world.use_language("fr")
world.advance(3)
farmer = world.query("role(P, farmer)")[0].P
(reaction, *_) = world.act("insult", world.player, farmer)
played = {"said": reaction.describe(world.day), "save": hashlib.sha256(world.dumps()).hexdigest()}
others = ("pyDatalog", "pytest", "prompt_toolkit", "typer", "scipy", "matplotlib", "jinja2")
report = {"played": played, "compiled": bool(compiled), "process": psutil.Process().pid}
print(json.dumps({**report, "holds": [each for each in others if find_spec(each)]}))
