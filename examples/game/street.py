"""Who stands where. The street shows a few of the city's people; the rest live on unseen."""

from random import Random

from pygame import Rect, Vector2

from folkways.engine import Person, World

EXCHANGE = "the Exchange"
SIZE = (800, 590)
FRONTAGE = 160
WALKABLE = Rect(20, 218, 760, 358)
EXCHANGE_DOOR = Vector2(400, 222)
SPEED = 230
REACH = 50
SIGHT = 150
"""How far anyone sees, and only within HALF_ANGLE degrees of the way that they face."""
HALF_ANGLE = 40
VISITORS_SPOT = Vector2(55, 350)

SHOP_DOORS = [Vector2(x, 226) for x in (240, 560, 80, 720)]
SEATS = [
    Vector2(x, y)
    for y, first in ((350, 160), (448, 80), (546, 160))
    for x in range(first, SIZE[0] - 60, 160)
]
RELATIVES_EACH = 3

RELATIVES = "kin(P, Keeper), adult(P)"
DEALERS = "restricted(Good), sells(P, Good), person(P)"


class Street:
    def __init__(self, world: World) -> None:
        self.player = Vector2(400, 278)
        self.places: dict[Person, Vector2] = {}
        self.signs: list[tuple[Vector2, Person]] = []
        self.facing: dict[Person, Vector2] = {}
        self.follow(world)

    def follow(self, world: World) -> None:
        """Brings the street up to date with a new day, on which people may face another way."""
        self._cast(world)
        self.facing = {each: _facing(each, world.day) for each in self.places}

    def invite(self, person: Person, day: int) -> None:
        """Brings one more person into the street, in place of the last visitor."""
        if person not in self.places:
            self.places = {who: at for who, at in self.places.items() if at is not VISITORS_SPOT}
            self.places[person] = VISITORS_SPOT
            self.facing[person] = _facing(person, day)

    def watchers(self) -> list[Person]:
        """Those who have the player in their line of sight."""
        return [each for each in self.places if self._sees(each, self.player)]

    def _sees(self, person: Person, point: Vector2) -> bool:
        distance, angle = (point - self.places[person]).as_polar()
        turn = (angle - self.facing[person].as_polar()[1] + 180) % 360 - 180
        return distance <= SIGHT and abs(turn) <= HALF_ANGLE

    def _cast(self, world: World) -> None:
        """Casts the street afresh if anyone on it has died, or a shop has changed hands."""
        keepers = [shop.keeper for shop in world.shops[: len(SHOP_DOORS)]]
        signs = list(zip(SHOP_DOORS, keepers, strict=False))
        if self.places and signs == self.signs and all(each.alive for each in self.places):
            return
        self.signs = signs
        self.places = {keeper: door for door, keeper in signs}
        random = Random(0)
        crowd = _crowd(world, keepers)
        for person, seat in zip(crowd, random.sample(SEATS, len(SEATS)), strict=False):
            self.places[person] = seat + Vector2(random.randint(-12, 12), random.randint(-6, 6))

    def walk(self, heading: Vector2, seconds: float) -> None:
        if heading:
            x, y = self.player + heading.normalize() * SPEED * seconds
            self.player = Vector2(
                min(max(x, WALKABLE.left), WALKABLE.right),
                min(max(y, WALKABLE.top), WALKABLE.bottom),
            )

    def place_of(self, partner: object) -> Vector2:
        return EXCHANGE_DOOR if partner is EXCHANGE else self.places[partner]

    def nearest(self) -> object:
        """The person within reach, or the Exchange, or None."""
        distance, _, nearest = min(
            (self.player.distance_to(self.place_of(each)), order, each)
            for order, each in enumerate([EXCHANGE, *self.places])
        )
        return nearest if distance <= REACH else None


def _facing(person: Person, day: int) -> Vector2:
    """Left or right. Each person turns round every third day."""
    return Vector2(1 if (person.id + day) // 3 % 2 else -1, 0)


def _crowd(world: World, keepers: list[Person]) -> list[Person]:
    """Dealers and the shopkeepers' relatives, so that consequences are in plain view."""

    def some(count: int, goal: str, **given: object) -> list[Person]:
        return sorted({row.P for row in world.query(goal, **given)}, key=lambda p: p.id)[:count]

    people = some(2, DEALERS) + some(1, "role(P, police)")
    for keeper in keepers:
        people += some(RELATIVES_EACH, RELATIVES, Keeper=keeper)
    people += some(len(SEATS), "adult(P)")
    return [each for each in dict.fromkeys(people) if each not in (*keepers, world.player)]
