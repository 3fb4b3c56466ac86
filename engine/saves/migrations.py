"""Brings a save of an older format up to today's. Each format's records add to the last one's."""

from folkways.engine.saves.records import Save, SocialRecord


def migrate(save: Save, version: int) -> Save:
    if version < 2:
        _mark_plans(save.social)
    return save


def _mark_plans(social: SocialRecord) -> None:
    """Format 1 did not say which plans are announcements, or were made for someone already dead."""
    died, days = dict(social.died), {each.id: each.day for each in social.events}
    for plan in social.agenda:
        # Only a rule's follow-up counts its hops.
        plan.announces = all(key != "hop" for key, _ in plan.details)
    killers = {
        each.actor: each.cause
        for each in (*social.events, *social.agenda)
        if each.action == "death" and each.cause and all(key != "hop" for key, _ in each.details)
    }
    for plan in social.agenda:
        if (
            not plan.announces
            and isinstance(plan.actor, int)
            and plan.actor in died
            and plan.cause is not None
        ):
            # Within one day, events are numbered in order. A natural death comes before them all.
            death = died[plan.actor], killers.get(plan.actor, 0)
            plan.posthumous = death <= (days.get(plan.cause, social.day), plan.cause)
