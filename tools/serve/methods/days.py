"""Days and news."""

from folkways.engine.amounts import whole
from folkways.tools.serve.hosting import Client, Hosted
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.news import Day, NewsKind


@method("tick")
def tick(
    client: Client,
    world: Hosted,
    budget_ms: float | None = None,
    news: list[NewsKind] | None = None,
) -> Day:
    """Runs a day, or the rest of a paused one. If a step fails, the day stays paused before it.

    budget_ms: Pause before a step that is unlikely to fit in this time. The day ends the same.
    news: Kinds of news to return, of the whole day so far. To hear each piece once, `subscribe`.
    """
    day = client.tick(world.society, budget_ms)
    told = world.news({kind: day.news(kind.value) for kind in news}) if news else None
    return Day(day.day, day.done, dict(day.seconds), told)


@method("advance")
def advance(client: Client, world: Hosted, days: int = 1) -> None:
    """Runs whole days. A paused day counts as the first.

    days: How many.
    """
    for _ in range(whole("days", days)):
        client.tick(world.society)
        world.send_news()


@method("skip_step")
def skip_step(world: Hosted) -> None:
    """Gives up a step that keeps failing: one planned event, or the rest of a system's day."""
    world.society.skip_step()


@method("subscribe")
def subscribe(client: Client, world: Hosted, kinds: list[NewsKind] | None = None) -> None:
    """Asks for `news` notifications, besides any kinds that were asked for before.

    kinds: Null is all of them.
    """
    world.subscribe(client, [*world.guest(client).heard, *(NewsKind if kinds is None else kinds)])


@method("unsubscribe")
def unsubscribe(client: Client, world: Hosted, kinds: list[NewsKind] | None = None) -> None:
    """Stops the news of some kinds.

    kinds: Null is all of them.
    """
    ended = [*NewsKind] if kinds is None else kinds
    world.subscribe(client, [kind for kind in world.guest(client).heard if kind not in ended])
