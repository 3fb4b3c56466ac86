"""The side panel, with opinions and the menu, and the strip below the street."""

import pygame

from folkways.engine import Person, World

from .knowledge import can_account_for
from .paint import COLD, CREAM, FAINT, GOLD, NIGHT, PANEL, RULE, Pen, mood
from .session import JOURNAL, SECRETS, Session
from .street import EXCHANGE

PANE = pygame.Rect(800, 0, 440, 720)
STRIP = pygame.Rect(0, 590, 800, 130)
LEFT, RIGHT, WIDTH = 822, 1218, 396
MENU_TOP, PAGE_TOP, ROW, BOTTOM = 194, 96, 22, 690
MOST_ROWS = 14
SUBTITLES = {
    JOURNAL: "What people ask of you, and what you have promised",
    SECRETS: "Secrets, as you believe them",
}


def draw_status(pen: Pen, session: Session) -> None:
    world, me = session.world, session.world.player
    pen.screen.fill(NIGHT, STRIP)
    pen.screen.fill(GOLD, (0, STRIP.top, STRIP.width * session.daylight, 2))
    day = pen.text(f"Day {world.day}", 20, GOLD, style="serif", topleft=(20, 601))
    pen.text(f"${world.cash(me):,.2f}", 20, CREAM, style="serif", topleft=(day.right + 24, 601))
    held = [(world.stock(me, good), good) for good in world.market.economy.goods]
    goods = "   ".join(f"{count} {good}" for count, good in held if count) or "empty pockets"
    pen.text(goods, 15, FAINT, topright=(780, 606))
    for row, line in enumerate(session.log):
        colour = CREAM if row == len(session.log) - 1 else FAINT
        pen.text(line, 14, colour, topleft=(20, 634 + 20 * row))


def draw_panel(pen: Pen, session: Session) -> None:
    pen.screen.fill(PANEL, PANE)
    partner = session.partner or session.street.nearest()
    bottom = MENU_TOP - 12 if session.menu else BOTTOM
    if partner is EXCHANGE:
        _prices(pen, session.world)
    elif partner in SUBTITLES:
        _heading(pen, partner, SUBTITLES[partner])
    elif partner:
        _person(pen, session.world, partner, bottom)
    else:
        _welcome(pen, session.world)
    if session.menu:
        _menu(pen, session, PAGE_TOP if partner in SUBTITLES else MENU_TOP)
    keys = (
        "Up/Down choose    Enter do it    Esc back    N next day"
        if session.menu
        else "Enter talk   Q quests   K secrets   N day   F5 save   F9 load"
    )
    pen.text(keys, 13, FAINT, topleft=(LEFT, 696))


def _heading(pen: Pen, title: str, subtitle: str) -> None:
    pen.text(title, 25, CREAM, style="serif", topleft=(LEFT, 18))
    pen.text(subtitle, 14, FAINT, topleft=(LEFT, 53))


def _welcome(pen: Pen, world: World) -> None:
    _heading(pen, "A dry city", "The arrows walk. Go up to anyone, or to the Exchange.")
    lines = [
        "A number over someone's head is what they think of you. News travels along family ties, "
        "and the whole city trades, quarrels and remembers while you are not looking.",
        "Try extorting a grocer, then shopping there. Or do a job for a "
        "bootlegger, and bid for liquor.",
        "People see only the way that they face. Pick a pocket from behind, out of everyone's "
        "sight, and nobody knows that it was you. A ! marks someone with a quest to offer.",
    ]
    _paragraphs(pen, [(line, CREAM, "") for line in lines], 96, BOTTOM, gap=14)


def _person(pen: Pen, world: World, person: Person, bottom: int) -> None:
    traits = ", ".join(trait.replace("_", " ") for trait in person.traits)
    _heading(pen, person.name, f"{person.role or 'no trade'}, {person.age(world.day)} · {traits}")
    opinion = world.opinion(person, world.player)
    if not opinion.known:
        pen.text("They have never heard of you.", 15, FAINT, topleft=(LEFT, 92))
        return
    valence = opinion.valence
    pen.text(f"{valence:+g}", 28, mood(valence), style="bold", topright=(RIGHT, 17))
    history = sorted(opinion.history, key=lambda each: -abs(each.delta))
    told = [each for each in history if can_account_for(world, each)]
    said = [(f"“{each.says}”", GOLD, "italic") for each in told if each.says][:1]
    reasons = [(each.describe(world.day), mood(each.delta), "") for each in told]
    if untold := sum(each.delta for each in history if each not in told):
        reasons.insert(0, (f"{untold:+g}: you do not know why", mood(untold), ""))
    _paragraphs(pen, said + reasons or [("They have no view of you.", FAINT, "")], 88, bottom)


def _prices(pen: Pen, world: World) -> None:
    _heading(pen, "The Exchange", "Prices over the last two months")
    history = world.market.history.quote
    for row, good in enumerate(world.market.economy.goods):
        y, quotes = 78 + 21 * row, history[good][-60:].tolist()
        pen.text(good, 15, CREAM, topleft=(LEFT, y))
        pen.text(f"${world.market.price(good):.2f}", 15, CREAM, topright=(RIGHT, y))
        if len(quotes) > 1:
            low, span, step = min(quotes), max(quotes) - min(quotes) or 1, 230 / (len(quotes) - 1)
            line = [(900 + n * step, y + 17 - 16 * (q - low) / span) for n, q in enumerate(quotes)]
            pygame.draw.aalines(pen.screen, GOLD, False, line)


def _menu(pen: Pen, session: Session, top: int) -> None:
    """A long menu scrolls to keep the cursor in view."""
    pen.screen.fill(RULE, (LEFT, top - 8, WIDTH, 1))
    first = max(session.cursor + 1 - MOST_ROWS, 0)
    rows = session.menu[first : first + MOST_ROWS]
    for row, choice in enumerate(rows):
        y = top + ROW * row
        if first + row == session.cursor:
            pygame.draw.rect(pen.screen, RULE, (LEFT - 10, y, WIDTH + 20, ROW), border_radius=5)
        shift = choice.shifts.get(session.partner, 0)
        pen.text(choice.label, 15, CREAM if choice.do else "#6b7884", midleft=(LEFT, y + ROW // 2))
        pen.text(choice.note, 14, mood(shift), midright=(RIGHT, y + ROW // 2))
    top += ROW * len(rows) + 8
    pen.screen.fill(RULE, (LEFT, top, WIDTH, 1))
    if below := len(session.menu) - first - len(rows):
        pen.tag(f"{below} more", 11, FAINT, PANEL, center=(PANE.centerx, top))
    colour = CREAM if session.choice.do or session.partner in SUBTITLES else COLD
    _paragraphs(pen, [(line, colour, "") for line in session.choice.lines], top + 10, BOTTOM)


def _paragraphs(pen: Pen, lines: list[tuple[str, str, str]], y: int, bottom: int, gap=5) -> None:
    """As many as fit, and then a count of the rest."""
    for shown, (text, colour, style) in enumerate(lines):
        spare = 0 if shown == len(lines) - 1 else 18
        if y + pen.letters(text, 14, colour, WIDTH, style).get_height() + spare > bottom:
            pen.text(f"and {len(lines) - shown} more", 13, FAINT, topleft=(LEFT, y))
            return
        y = pen.text(text, 14, colour, width=WIDTH, style=style, topleft=(LEFT, y)).bottom + gap
