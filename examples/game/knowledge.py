"""What the player knows. A plain query sees the truth, so events reach the screen through here."""

from folkways.engine import Event, Person, Reaction, World

from .choices import Choice

# Talk about a secret is secret too, and is left off the list.
SECRETS = """#held(believes(Me, Deed, _), _, _), event(Deed, Action, Actor, Target, Day),
    not detail(Deed, about, _)"""
DONE_TO_YOU = {
    "ambush": "ambushes you",
    "assault": "beats you up",
    "insult": "insults you",
    "steal": "steals from you",
    "chat": "stops for a chat",
    "gift": "brings you a gift",
    "quest": "does a job for you",
    "court": "flirts with you",
    "apologise": "apologises",
    "tell": "tells you a secret",
}


def news(world: World, event: Event) -> list[str]:
    """A line for the log, if the event was done to the player and they know of it."""
    if event.target is not world.player:
        return []
    deed = DONE_TO_YOU.get(event.action, f"comes to you: {event.action.replace('_', ' ')}")
    known = world.known_events(world.player, [event])
    return [f"Day {each.day}: {each.actor or 'Somebody'} {deed}." for each in known]


def can_account_for(world: World, feeling: Reaction) -> bool:
    """Whether the player knows what is behind a feeling towards them, and may read its reason."""
    return feeling.event is None or bool(world.known_events(world.player, [feeling.event]))


def suspect(world: World, deed: int) -> Person | None:
    """Whom the player blames."""
    rows = world.query("event(Deed, _, Actor, _, _)", Deed=deed, according_to=world.player)
    return next((row.Actor for row in rows if row.Actor != "nobody"), None)


def secrets(world: World) -> list[Choice]:
    """The secrets that the player holds, the latest first. They may be wrong about who did it."""
    me = world.player
    names = {me: "you", "nobody": "somebody"}
    rows = world.query(SECRETS, Me=me, according_to=me)
    entries = []
    for row in sorted(rows, key=lambda row: -row.Deed):
        actor, target = names.get(row.Actor, row.Actor), names.get(row.Target, row.Target)
        label = row.Action if row.Target == "nobody" else f"{row.Action}: {target}"
        line = "You did it." if row.Actor is me else f"As far as you know, {actor} did it."
        entries.append(Choice(label[0].upper() + label[1:], f"day {row.Day}", [line]))
    return entries
