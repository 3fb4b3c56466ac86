"""The primitives through which rules read each `#state`."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from folkways.engine.logic.accounts import Account
from folkways.engine.logic.inline import OnDemand
from folkways.engine.logic.primitives import Primitive
from folkways.engine.logic.program import Row
from folkways.engine.logic.row_modes import Sole, held_primitive, stored_primitive
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Shape
from folkways.engine.state.accounts import Accounts
from folkways.engine.state.grounds import Grounds
from folkways.engine.state.store import State
from folkways.engine.state.table import Table


def host_for(state: State) -> Host:
    """What a society's rulebook needs of it, besides the standard primitives."""
    grounds = Grounds(state)
    made: dict[str, tuple[Table, tuple[Primitive, Primitive]]] = {}

    def members() -> Iterator[Any]:
        return (each for each in state.people.members if each is not None)

    def supply(
        name: str, kept_as: str, shape: Shape, _: Collection[Row]
    ) -> tuple[Primitive, Primitive]:
        """A reload that keeps a table keeps its primitives."""
        table = state.facts.table_for(kept_as, shape)
        if kept_as not in made or made[kept_as][0] is not table:
            made[kept_as] = table, reading(name, table)
        return made[kept_as][1]

    def reading(name: str, table: Table) -> tuple[Primitive, Primitive]:
        kept_as, shape = table.name, table.shape
        can_be_added_to = shape.valued and shape.kinds[-1] == "number"
        sole = None if can_be_added_to else Sole(OnDemand(table.sole_contributions), state)
        held = held_primitive(table.rows, kept_as, table.contributions(state), table.run_out, sole)
        rows, accounts = stored_primitive(table.rows, name, kept_as, members), Accounts(state)
        absence = partial(accounts.of_absence, table)
        of_row = Account(
            partial(accounts.of_row, table), absence, partial(grounds.of_stored, table)
        )
        of_held = Account(partial(accounts.of_held, table), absence, grounds.of_held)
        return replace(rows, account=of_row), replace(held, account=of_held)

    return Host(supply, seed=state.seed, viewpoint=state.viewpoint)
