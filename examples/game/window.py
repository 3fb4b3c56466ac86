"""The window, the keys, and the loop that makes a frame."""

from pathlib import Path

import pygame

from folkways.worldgen import generate_world

from .paint import CREAM, NIGHT, Pen
from .panel import draw_panel, draw_status
from .scenery import Scenery
from .session import JOURNAL, SECRETS, Session

RULES = Path(__file__).with_name("street.dl")
SIZE = (1240, 720)
FRAMES_A_SECOND = 60
LONGEST_FRAME = 0.1

LEFT, RIGHT = {pygame.K_LEFT, pygame.K_a}, {pygame.K_RIGHT, pygame.K_d}
UP, DOWN = {pygame.K_UP, pygame.K_w}, {pygame.K_DOWN, pygame.K_s}
CONFIRM = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_e}
PAGES = {pygame.K_q: JOURNAL, pygame.K_k: SECRETS}


class Window:
    def __init__(self, people: int, seed: int, save_file: Path) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Folkways")
        flags = 0 if pygame.display.get_driver() == "dummy" else pygame.SCALED | pygame.RESIZABLE
        self.screen = pygame.display.set_mode(SIZE, flags)
        self.pen = Pen(self.screen)
        self.screen.fill(NIGHT)
        self.pen.text("Raising a city…", 28, CREAM, center=self.screen.get_rect().center)
        pygame.display.flip()
        self.scenery = Scenery(self.pen)
        world = generate_world("prohibition", people=people, seed=seed, mods=[RULES])
        self.session = Session(world, save_file)
        self.held: set[int] = set()
        self.running = True

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.running:
            self.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, LONGEST_FRAME))
        pygame.quit()

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.running = False
            elif event.type == pygame.KEYUP:
                self.held.discard(event.key)
            elif event.type == pygame.KEYDOWN:
                self.held.add(event.key)
                self._press(event.key)
        session = self.session
        if not session.menu:
            left, right, up, down = (bool(self.held & keys) for keys in (LEFT, RIGHT, UP, DOWN))
            session.street.walk(pygame.Vector2(right - left, down - up), seconds)
        session.update(seconds)
        self.scenery.draw(session)
        draw_status(self.pen, session)
        draw_panel(self.pen, session)
        pygame.display.flip()

    def _press(self, key: int) -> None:
        session = self.session
        if key == pygame.K_F5:
            session.save()
        elif key == pygame.K_F9:
            session.load()
        elif key == pygame.K_n:
            session.wait()
        elif key in PAGES:
            session.open_menu(None if session.partner is PAGES[key] else PAGES[key])
        elif not session.menu:
            if key in CONFIRM:
                session.open_menu(session.street.nearest())
        elif key in CONFIRM:
            session.confirm()
        elif key == pygame.K_ESCAPE:
            session.back()
        elif key in UP | DOWN:
            session.cursor = (session.cursor + (1 if key in DOWN else -1)) % len(session.menu)
