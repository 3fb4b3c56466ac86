"""How each secret has spread, to its record and back."""

from folkways.engine.saves.columns import Repeats, in_groups, in_step
from folkways.engine.saves.faults import Damage, require
from folkways.engine.saves.records import SecretColumns
from folkways.engine.saves.values import Decoder, Encoder
from folkways.engine.schema import NOBODY
from folkways.engine.state.columns import columns_of, flattened, rows_of
from folkways.engine.state.nested import can_hash
from folkways.engine.state.person import Removed
from folkways.engine.state.secrets import Learning, Secret
from folkways.engine.state.store import State


def record_secrets(state: State, encoder: Encoder) -> SecretColumns:
    secrets = state.events.secrets
    numbers = sorted(secrets)
    learnings = [secrets[number].learnings for number in numbers]
    who, culprits, days, through, actions, tellers = columns_of(flattened(learnings), 6)
    return SecretColumns(
        events=numbers,
        learnings=[*map(len, learnings)],
        who=encoder.all(who),
        culprits=encoder.all(culprits),
        days=Repeats.of(days),
        through=through,
        actions=Repeats.of(actions),
        tellers=tellers,
    )


def restore_secrets(state: State, saved: SecretColumns, decoder: Decoder) -> None:
    who, culprits = decoder.all(saved.who), decoder.all(saved.culprits)
    named, numbers = (*who, *culprits), state.people.numbers
    require(
        can_hash(named)
        and all(e in numbers or e == NOBODY or type(e) is Removed for e in {*named}),
        "a secret names someone who is not in it",
    )
    columns = who, culprits, saved.days.read(), saved.through, saved.actions.read(), saved.tellers
    groups = in_groups(rows_of(Learning, *in_step(*columns)), saved.learnings)
    places = flattened(map(range, saved.learnings))
    for place, teller in zip(places, saved.tellers, strict=True):
        if teller is not None and teller >= place:
            raise Damage("a secret was told before it was known")
    for number, learnings in zip(*in_step(saved.events, groups), strict=True):
        if number not in state.events.events:
            raise Damage(f"event {number} is a secret, and is not in it")
        state.events.secrets[number] = Secret(learnings)
