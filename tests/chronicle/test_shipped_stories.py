"""`<core/stories>` in company that its rule tests do not keep."""

from pathlib import Path

import pytest

from folkways.worldgen import create_society, load_world

FORMAT_1 = Path(__file__).parents[1] / "world" / "saves" / "format-1.folk"


def test_over_the_plain_core_it_adds_no_action_and_finds_what_it_can():
    society = create_society(["<core>", "<core/stories>"])
    assert society.actions == create_society().actions
    society.link("ann", "bob", "friend")
    society.act("steal", "ann", "bob")
    assert [each.kind for each in society.stories()] == ["betrayed_friend"]


def test_including_it_is_enough_for_a_users_own_entries_and_stories(tmp_path):
    (tmp_path / "songs.dl").write_text(
        "#include <core/stories>.\n"
        "notable(E, 1) :- event(E, sing, _, _, _).\n"
        "#story song(E) :- chronicle(E, sing, _, _, _).\n"
    )
    society = create_society([tmp_path / "songs.dl"])
    society.act("sing", "ann")
    assert [each.kind for each in society.stories()] == ["song"]


@pytest.mark.slow
def test_it_loads_over_the_old_core_of_a_format_1_save():
    world = load_world(FORMAT_1, mods=["<core/stories>"])
    world.warm_up()
    world.tick()  # It was saved in the middle of a day, when an act would be put off.
    one, other = world.query("person(A), link(A, B, friend), person(B)")[0]
    world.act("steal", one, other)
    assert world.stories("betrayed_friend", person=one)
