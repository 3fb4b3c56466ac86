"""Rules that name someone who is not a member, since a primitive returned them."""

import pytest

from folkways.engine import Primitives, RuleError
from folkways.worldgen import create_society

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HEADS = ["reacts(E, W, T, x, -5, 30)", "starts(E, wary(W), 5)", "follows(E, chat, W, T, 1)"]


class Barrel:
    pass


@pytest.fixture
def watched(tmp_path):
    def make(head, seen, guard="", **options):
        (file := tmp_path / "sight.dl").write_text(
            f"#state wary(person).\n{head} :- event(E, steal, T, _, _), seen_by(T, W){guard}."
        )
        game = Primitives()
        game.predicate("+-", name="seen_by")(lambda _: seen)
        return create_society(["<core>", file], primitives=game, **options)

    return make


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("gone", [3, Barrel()])
def test_a_rule_that_brings_back_the_removed_gets_a_warning(watched, head, gone):
    society = watched(head, [gone])
    society.act("steal", 1, 2)
    society.remove(gone)
    with pytest.warns(UserWarning, match=r"who was removed.*person\(\.\.\.\)"):
        society.act("steal", 1, 2)
    assert society.people == [1, 2, gone]
    society.remove(gone)
    society.add(gone)
    society.act("steal", 1, 2)


@pytest.mark.parametrize("head", HEADS)
def test_a_guard_passes_over_strangers_and_the_removed(watched, head):
    society = watched(head, [3, 7], ", person(W)")
    society.add(3)
    society.remove(3)
    society.act("steal", 1, 2)
    assert society.people == [1, 2]


@pytest.mark.parametrize("head", HEADS)
def test_a_closed_society_says_what_to_do(watched, head):
    with pytest.raises(RuleError, match=r"(?s)not `7`.*`person\(W\)`.*`add` or `people=`"):
        watched(head, [7], people=[1, 2]).act("steal", 1, 2)
