"""A list that is usually short is charged to the budget by its length all the same."""

import pytest
from world.towns import mod

from folkways.engine import RuleError
from folkways.worldgen import create_society

ROWS, BUDGET = 300, 50_000
RULES = "#state note(person, number).  #state visit(number, person).  action(sing)."
LISTS = {
    "#held(note(P, X), _, _)": lambda town, n: town.facts.add("note", "ann", n),
    "link(P, X, friend)": lambda town, n: town.link("ann", f"p{n}", "friend"),
    "event(X, sing, P, _, _)": lambda town, n: town.act("sing", "ann"),
}


@pytest.mark.parametrize("listing", LISTS)
def test_going_through_one_persons_rows_again_and_again_stops_at_the_budget(listing, tmp_path):
    town = create_society(mod(tmp_path, RULES), budget=BUDGET)
    town.add("ann")
    for number in range(ROWS):
        town.facts.add("visit", number, "ann")
        LISTS[listing](town, number)
    goal = f"visit(N, P), not ({listing}, X > N, X < N)"
    assert town.query(goal, N=0) == [("ann",)]
    with pytest.raises(RuleError, match="budget"):
        town.query(goal)
