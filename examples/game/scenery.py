"""Draws the street and the people on it. Figures are drawn large and shrunk, to smooth them."""

from functools import lru_cache
from random import Random

import pygame

from folkways.engine import Person

from .paint import CREAM, FAINT, GOLD, NIGHT, Pen, mood
from .quests import OFFERED
from .session import JOURNAL, SECRETS, Session
from .street import EXCHANGE, EXCHANGE_DOOR, FRONTAGE, HALF_ANGLE, SIGHT, SIZE

WALLS = ("#5a3b36", "#4a4a58", "#6f6858", "#5d4634", "#3f4f52")
AWNINGS = ("#3f7566", "#a8483f", None, "#b5853a", "#476b94")
COATS = ("#8c5a4a", "#5b7f95", "#7d8560", "#96718f", "#b08d57", "#6f7f86", "#a5645c")
SKINS = ("#f0cfae", "#dfb28c", "#c08f68", "#93623f")
LAMP = "#f5cf86"


class Scenery:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._backdrop = _backdrop()
        self._gaze = lru_cache(maxsize=None)(_gaze)
        self._figure = lru_cache(maxsize=100)(_figure)

    def draw(self, session: Session) -> None:
        pen, street, world = self._pen, session.street, session.world
        pen.screen.blit(self._backdrop, (0, 0))
        pen.text("EXCHANGE", 16, CREAM, style="serif", center=(EXCHANGE_DOOR.x, 72))
        for door, keeper in street.signs:
            sign = f"{keeper.surname}, {keeper.role}"
            pen.text(sign, 13, CREAM, style="serif", center=(door.x, 104))

        watchers = street.watchers()
        for person, place in street.places.items():
            gaze = self._gaze(street.facing[person].x, person in watchers)
            pen.screen.blit(gaze, gaze.get_rect(center=place))

        partner = session.partner or street.nearest()
        shifts = session.choice.shifts if session.choice else {}
        if partner not in (None, JOURNAL, SECRETS):
            spot = street.place_of(partner)
            pygame.draw.ellipse(pen.screen, GOLD, (spot.x - 24, spot.y - 9, 48, 16), 2)
            for person in street.places:
                if shifts.get(person) and partner is not EXCHANGE:
                    colour = pygame.Color(mood(shifts[person])).lerp("#2b343f", 0.35)
                    pygame.draw.aaline(pen.screen, colour, spot, street.places[person])

        crowd = [*street.places.items(), (world.player, street.player)]
        for person, place in sorted(crowd, key=lambda pair: pair[1].y):
            image = self._figure(*_looks(person, person is world.player))
            pen.screen.blit(image, image.get_rect(midbottom=(place.x, place.y + 5)))
        askers = {quest.asker for quest, status in session.quests.items() if status == OFFERED}
        for person, (x, y) in street.places.items():
            if person in askers:
                pen.tag("!", 13, NIGHT, GOLD, center=(x + 28, y - 40))
            pen.text(person.name, 12, CREAM, midtop=(x, y + 8))
            pen.text(person.role or "", 11, FAINT, midtop=(x, y + 22))
            opinion = world.opinion(person, world.player)
            if shift := shifts.get(person):
                change = f"{_signed(opinion.valence)} to {_signed(opinion.valence + shift)}"
                pen.tag(change, 13, NIGHT, mood(shift), midbottom=(x, y - 56))
            elif opinion.known:
                colour = mood(opinion.valence)
                pen.tag(_signed(opinion.valence), 13, colour, NIGHT, midbottom=(x, y - 56))


def _signed(valence: float) -> str:
    return f"{valence:+g}" if valence else "0"


def _gaze(way: float, watching: bool) -> pygame.Surface:
    """The ground that someone at its centre can see. It is brighter with the player in it."""
    image, centre = pygame.Surface((2 * SIGHT, 2 * SIGHT), pygame.SRCALPHA), (SIGHT, SIGHT)
    ray = pygame.Vector2(way * SIGHT, 0)
    edge = [ray.rotate(angle) + centre for angle in range(-HALF_ANGLE, HALF_ANGLE + 1, 5)]
    pygame.draw.polygon(image, (245, 207, 134, 46 if watching else 12), [centre, *edge])
    tip = [(SIGHT + way * x, SIGHT + y) for x, y in ((19, -5), (28, 0), (19, 5))]
    pygame.draw.polygon(image, (245, 207, 134, 170), tip)
    return image


def _looks(person: Person, player: bool) -> tuple[str, str, str, bool]:
    """Coat, hat, skin and whether in a skirt. Those of one surname dress alike."""
    if player:
        return CREAM, GOLD, SKINS[1], False
    family = sum(map(ord, person.surname))
    coat = "#35508f" if person.role == "police" else COATS[family % len(COATS)]
    hat = "#" + bytes(pygame.Color(coat).lerp("black", 0.3))[:3].hex()
    return coat, hat, SKINS[family % len(SKINS)], person.gender == "female"


def _figure(coat: str, hat: str, skin: str, skirt: bool) -> pygame.Surface:
    large, draw = pygame.Surface((144, 232), pygame.SRCALPHA), pygame.draw
    draw.ellipse(large, (0, 0, 0, 90), (8, 196, 128, 34))
    for x in (48, 76):
        draw.rect(large, "#171b20", (x, 160, 20, 54), border_radius=6)
    draw.rect(large, hat, (22, 88, 100, 68), border_radius=22)
    draw.rect(large, coat, (38, 80, 68, 96), border_radius=16)
    draw.circle(large, skin, (72, 56), 27)
    if skirt:
        draw.polygon(large, coat, [(42, 130), (102, 130), (116, 190), (28, 190)])
        draw.circle(large, hat, (72, 50), 33, draw_top_left=True, draw_top_right=True)
    else:
        draw.polygon(large, "#e6dfcf", [(60, 84), (84, 84), (72, 116)])
        draw.rect(large, hat, (47, 10, 50, 32), border_radius=10)
        draw.ellipse(large, hat, (26, 32, 92, 18))
    return pygame.transform.smoothscale(large, (36, 58))


def _backdrop() -> pygame.Surface:
    random, scene = Random(0), pygame.Surface(SIZE)
    scene.fill("#232b35")
    for row, y in enumerate(range(272, SIZE[1], 14)):
        for x in range(-14 * (row % 2), SIZE[0], 28):
            shade = pygame.Color("#262f3a").lerp("#2d3743", random.random())
            pygame.draw.rect(scene, shade, (x, y, 26, 12), border_radius=4)
    scene.fill("#151c29", (0, 0, SIZE[0], 200))
    scene.fill("#3a424b", (0, 200, SIZE[0], 66))
    scene.fill("#4d565f", (0, 264, SIZE[0], 5))
    for number, (wall, awning) in enumerate(zip(WALLS, AWNINGS, strict=True)):
        _building(scene, number * FRONTAGE, wall, awning, random)
    for x in range(FRONTAGE, SIZE[0], FRONTAGE):
        _lamp(scene, x)
    return scene


def _building(scene: pygame.Surface, x: int, wall: str, awning: str | None, random: Random) -> None:
    dark, light = pygame.Color(wall).lerp("black", 0.45), pygame.Color(wall).lerp("white", 0.2)
    if awning is None:
        scene.fill(dark, (x + 4, 56, 152, 144))
        pygame.draw.polygon(scene, light, [(x - 2, 56), (x + 80, 16), (x + 162, 56)])
        scene.fill(wall, (x + 2, 56, 156, 32))
        for column in (10, 38, 108, 136):
            scene.fill(light, (x + column, 88, 14, 108))
        pygame.draw.rect(scene, LAMP, (x + 62, 122, 36, 84), 0, 0, 18, 18)
        scene.fill(light, (x + 2, 194, 156, 12))
        return
    top = random.randint(8, 26)
    scene.fill(wall, (x + 2, top, 156, 200 - top))
    scene.fill(light, (x, top, 160, 6))
    for column in range(16, 140, 35):
        scene.fill(LAMP if random.random() < 0.45 else dark, (x + column, 44, 22, 34))
        scene.fill(wall, (x + column, 60, 22, 2))
    scene.fill(NIGHT, (x + 6, 92, 148, 24))
    scene.fill(dark, (x + 62, 134, 36, 66))
    for column in (12, 106):
        scene.fill("#c9a05c", (x + column, 140, 42, 44))
    for stripe in range(10):
        colour = awning if stripe % 2 else "#d9cfb8"
        pygame.draw.rect(scene, colour, (x + 5 + 15 * stripe, 118, 15, 24), 0, 0, 0, 0, 7, 7)


def _lamp(scene: pygame.Surface, x: int) -> None:
    glow = pygame.Surface((160, 160))
    for radius in range(80, 0, -2):
        colour = pygame.Color("black").lerp("#4a3a1c", (1 - radius / 80) ** 2)
        pygame.draw.circle(glow, colour, (80, 80), radius)
    pool = pygame.transform.smoothscale(glow, (260, 110))
    scene.blit(pool, (x - 130, 205), special_flags=pygame.BLEND_RGB_ADD)
    scene.blit(glow, (x - 80, 88), special_flags=pygame.BLEND_RGB_ADD)
    scene.fill("#11151a", (x - 2, 172, 4, 88))
    pygame.draw.circle(scene, "#ffe9b8", (x, 168), 7)
