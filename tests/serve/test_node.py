import json
import subprocess
import sys
from base64 import b64decode

import pytest
from outside import NODE_PROJECT, node_with

from folkways.worldgen import generate_world


@pytest.mark.slow
def test_a_client_from_npm_plays_the_same_game_as_python(root):
    serve = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "serve"]
    command = [node_with("json-rpc-2.0"), NODE_PROJECT / "serve.mjs", *serve]
    played = json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=300).stdout)

    world, events = generate_world("village", 60, 1), []
    world.subscribe("event", lambda event: events.append(event.id))
    farmer = world.query("role(P, farmer)")[0].P
    world.act("insult", world.player, farmer)
    world.advance(3)
    world.pay(world.player, farmer, 2.5)
    assert b64decode(played["save"]) == world.dumps()
    assert played["events"] == events
    replies = [(each["id"], each["result"]) for each in played["batch"]]
    assert replies == [("a", None), ("b", world.cash(world.player))]
    assert (played["code"], played["data"]["line"], played["status"]) == (2, 1, 0)
