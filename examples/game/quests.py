"""The player's quests, as menus. Each reason, task and reward is read from <core/quests>."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from folkways.engine import Person, World

from .choices import Choice
from .knowledge import suspect

OFFERS = "asks(Asker, Me, Kind, Subject)"
PROMISES = "quest_status(Me, Asker, Kind, Subject, Status)"
REASON = "would_ask(Asker, Kind, Subject)"
TASK = "completes(Asker, Kind, Subject, Action, Target)"
DETAILS = "completes_with(Asker, Kind, Subject, Key, Value)"
DAYS_LEFT = "quest_days_left(Me, Asker, Kind, Subject, Days)"
OFFERED, OPEN, DONE = "offered", "open", "done"


@dataclass(frozen=True)
class Quest:
    asker: Person
    kind: str
    subject: Hashable

    @property
    def given(self) -> dict[str, Hashable]:
        return {"Asker": self.asker, "Kind": self.kind, "Subject": self.subject}


def statuses(world: World) -> dict[Quest, str]:
    """Open promises, then offers, then the rest: done, or with the word for what voided them."""
    me = world.player
    found = {Quest(r.Asker, r.Kind, r.Subject): OFFERED for r in world.query(OFFERS, Me=me)}
    found |= {Quest(r.Asker, r.Kind, r.Subject): r.Status for r in world.query(PROMISES, Me=me)}

    def order(quest: Quest) -> tuple:
        stage = {OPEN: 0, OFFERED: 1}.get(found[quest], 2)
        return stage, quest.asker.id, quest.kind, str(quest.subject)

    return {quest: found[quest] for quest in sorted(found, key=order)}


def entry(world: World, quest: Quest, status: str, send_for: Callable[[Person], str]) -> Choice:
    """A row of the journal. Choosing it takes the quest on, or fetches whom it needs."""
    label = f"{quest.asker}: {quest.kind}"
    if status not in (OFFERED, OPEN):
        return Choice(label, "done" if status == DONE else "void", [ending(world, quest, status)])
    risks = [row.Words for row in world.query("voided_by(Kind, _, Words)", Kind=quest.kind)]
    reason = _sentence(world, quest, REASON)
    lines = [
        f"{reason}." if reason else "They no longer need it.",
        f"To do: {_sentence(world, quest, TASK)}.",
        *_reward(world, quest),
        f"Void if {'; '.join(sorted(risks))}.",
    ]

    def accept() -> None:
        world.act("accept_quest", world.player, quest.asker, kind=quest.kind, subject=quest.subject)

    if status == OFFERED:
        return Choice(label, "take it on", lines, accept)
    days = world.query(DAYS_LEFT, Me=world.player, **quest.given)[0].Days
    target = world.query(TASK, **quest.given)[0].Target
    lines.append(f"Enter sends for {target}.")
    return Choice(label, f"{days} days left", lines, lambda: send_for(target))


def ending(world: World, quest: Quest, status: str) -> str:
    """What has become of a quest that the player took on."""
    if status == OPEN:
        return f"You promise to help {quest.asker}."
    if status == DONE:
        return f"Done: {quest.asker}'s quest for {quest.kind}."
    words = world.query("voided_by(Kind, Why, Words)", Kind=quest.kind, Why=status)
    return (
        f"Void: {quest.asker}'s quest for {quest.kind}, as {words[0].Words if words else status}."
    )


def steps(
    world: World, quest: Quest, them: Person, scapegoat: Person
) -> list[tuple[str, str, dict[str, Hashable]]]:
    """The label, action and details of each thing that the player can do to `them` for a quest."""
    tasks = world.query(TASK, Target=them, **quest.given)
    details = {row.Key: row.Value for row in world.query(DETAILS, **quest.given)}
    if quest.kind != "truth":
        # A task with no details, such as a beating, is on the menu already.
        return [(_sentence(world, quest, TASK), row.Action, details) for row in tasks if details]
    if not tasks:
        return [(f"Ask about {quest.asker}'s trouble", "investigate", details)]
    culprit = suspect(world, quest.subject)
    names = {scapegoat: f"Lie: say that it was {scapegoat}"}
    if culprit not in (None, world.player, them):
        names[culprit] = f"Say that it was {culprit}"
    return [(label, "tell", {**details, "blaming": who}) for who, label in names.items()]


def warm_up(world: World) -> None:
    """A query compiles when first asked, so ask these before play starts."""
    quest = Quest(world.player, "money", 1)
    entry(world, quest, OFFERED, str)
    steps(world, quest, world.player, world.player)


def _sentence(world: World, quest: Quest, goal: str) -> str | None:
    """The rule's own sentence. The proof beneath it may hold more than the asker would say."""
    proof = world.why(goal, **quest.given)
    return proof.steps[0].sentence if proof else None


def _reward(world: World, quest: Quest) -> list[str]:
    return [
        f"Reward: {row.Regard:+g} regard" + (f" and ${row.Money}." if row.Money else ".")
        for row in world.query("quest_reward(Kind, Regard, Money)", Kind=quest.kind)
    ]
