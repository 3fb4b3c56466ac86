"""Folkways inside a roguelike on tcod-ecs. It needs `pip install tcod tcod-ecs`.

The rogue kills a miser. Those with a line of sight know who did it, and the guard next door does
not, until the maid tells him. The game is saved halfway, and played on from the save.

Every line that touches Folkways ends in `# glue`. The rest is the game.
"""

import json
from base64 import b64decode, b64encode
from enum import Enum
from pathlib import Path

import numpy as np
import tcod.constants
import tcod.map
import tcod.path
from tcod.ecs import Entity, Registry

from folkways.engine import Primitives, Society  # glue
from folkways.worldgen import create_society, load_society  # glue

RULES = Path(__file__).with_suffix(".dl")
MAP = [
    "###################",
    "#.........#.......#",
    "#.........#.......#",
    "#.................#",
    "#>........#.......#",
    "###################",
]
FLOOR = np.array([[tile != "#" for tile in row] for row in MAP])
STAIRS = (4, 1)
SIGHT = 8
KEYS = {"h": (0, -1), "j": (1, 0), "k": (-1, 0), "l": (0, 1), ".": (0, 0)}
VERBS = {"kill": "kills", "report": "reports to", "arrest": "arrests"}
PLAYER = 0


class Job(Enum):
    ROGUE = "@"
    MISER = "m"
    SERVANT = "s"
    PEDLAR = "p"
    GUARD = "G"


Name = ("name", str)
Place = ("place", tuple[int, int])
CAST = [
    ("the rogue", "@", (1, 2)),
    ("the miser", "m", (1, 4)),
    ("the maid", "s", (2, 8)),
    ("the pedlar", "p", (4, 5)),
    ("the guard", "G", (1, 14)),
]


def everyone(registry: Registry) -> list[Entity]:
    """A query gives a set, whose order would differ from one run to the next."""
    return sorted(registry.Q.all_of(components=[Place]), key=lambda each: str(each.uid))


def living(registry: Registry) -> list[Entity]:
    return [each for each in everyone(registry) if "dead" not in each.tags]


def onlookers(entity: Entity) -> list[Entity]:
    """Those who have a line of sight to it. With this algorithm, sight goes both ways."""
    algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    seen = tcod.map.compute_fov(FLOOR, entity.components[Place], SIGHT, algorithm=algorithm)
    return [each for each in living(entity.registry) if seen[each.components[Place]]]


hooks = Primitives(label=lambda each: each.components[Name], key=lambda each: each.uid)  # glue
hooks.predicate("+-", name="seen_by")(onlookers)  # glue
hooks.function(name="job")(lambda each: each.components[Job].name.lower())  # glue


class Game:
    def __init__(self, save: str | None = None) -> None:
        """A new game, or the one that `save` returned."""
        self.registry, self.turn, self.log = Registry(), 0, list[str]()
        if save is None:
            self.town: Society[Entity] = create_society([RULES], primitives=hooks)  # glue
            for uid, (name, glyph, place) in enumerate(CAST):
                self.town.add(self.spawn(uid, name, glyph, place), player=uid == PLAYER)  # glue
            return
        saved = json.loads(save)
        self.turn, cast = saved["turn"], [self.spawn(*each) for each in saved["entities"]]
        self.town = load_society(b64decode(saved["town"]), primitives=hooks, objects=cast)  # glue

    def save(self) -> str:
        entities = []
        for each in everyone(self.registry):
            parts = each.components
            entities.append([each.uid, parts[Name], parts[Job].value, parts[Place], *each.tags])
        saved: dict[str, object] = {"turn": self.turn, "entities": entities}
        saved["town"] = b64encode(self.town.dumps()).decode()  # glue
        return json.dumps(saved)

    def spawn(self, uid: int, name: str, glyph: str, place: tuple[int, int], *tags: str) -> Entity:
        entity = self.registry[uid]
        parts = entity.components
        parts[Name], parts[Job], parts[Place] = name, Job(glyph), (place[0], place[1])
        entity.tags |= set(tags)
        return entity

    def despawn(self, entity: Entity) -> None:
        self.town.remove(entity)  # glue
        entity.clear()  # Only now, since `remove` reads the name for the last time.

    def play(self, keys: str) -> None:
        """A turn for each key. A society's day is as long as the game likes: here, ten turns."""
        for key in keys:
            self.turn += 1
            player = self.registry[PLAYER]
            (row, column), (down, right) = player.components[Place], KEYS[key]
            if victim := self.step(player, (row + down, column + right)):
                victim.tags.add("dead")
                self.act("kill", player, victim)
            for each in living(self.registry):
                self.think(each)
            if self.turn % 10 == 0:
                self.town.tick()  # glue

    def think(self, entity: Entity) -> None:
        for action, whom in self.town.query("errand(Who, Action, Whom)", Who=entity):  # glue
            if (met := self.walk(entity, whom.components[Place])) and met is whom:
                self.act(action, entity, whom)
            return
        if entity.components[Job] is Job.PEDLAR:
            self.walk(entity, STAIRS)
            if entity.components[Place] == STAIRS:
                self.log.append(f"Turn {self.turn}: {entity.components[Name]} takes the stairs.")
                self.despawn(entity)

    def act(self, action: str, actor: Entity, target: Entity) -> None:
        deed = f"{actor.components[Name]} {VERBS[action]} {target.components[Name]}"
        self.log.append(f"Turn {self.turn}: {deed}.")
        for reaction in self.town.act(action, actor, target):  # glue
            self.log.append(f"  {reaction.who.components[Name]} feels {reaction}")  # glue

    def walk(self, entity: Entity, goal: tuple[int, int]) -> Entity | None:
        path = tcod.path.AStar(FLOOR.astype(np.int8)).get_path(*entity.components[Place], *goal)
        return self.step(entity, path[0]) if path else None

    def step(self, entity: Entity, place: tuple[int, int]) -> Entity | None:
        """Moves it, or else returns whoever is in the way."""
        for other in living(self.registry):
            if other is not entity and other.components[Place] == place:
                return other
        if FLOOR[place]:
            entity.components[Place] = place
        return None

    def __str__(self) -> str:
        tiles = [list(row) for row in MAP]
        for each in (*everyone(self.registry), *living(self.registry)):
            row, column = each.components[Place]
            tiles[row][column] = "%" if "dead" in each.tags else each.components[Job].value
        return "\n".join([*self.log, *map("".join, tiles), ""])


def main() -> None:
    game = Game()
    print(*[f"{glyph} {name}" for name, glyph, _ in CAST], sep="   ")
    print(game)
    game.play("llhh")
    print(game)

    save = game.save()
    print(f"Saved as {len(save):,} characters of JSON, and loaded.\n")
    loaded = Game(save)
    for each in (game, loaded):
        each.play("." * 16)
    print(loaded)
    print("The game that was never saved ends the same:", game.save() == loaded.save())


if __name__ == "__main__":
    main()
