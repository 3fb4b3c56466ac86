"""How a society's rules are ordered, seen through how often each condition is reached."""

import pytest

from folkways.worldgen import generate_world


@pytest.fixture(scope="module")
def town():
    return generate_world("village", 120, 1)


def reached(town, tmp_path, body):
    """How often each condition of `probe(P, Q) :- body` is reached, when asked for everyone."""
    (tmp_path / "probe.dl").write_text(f"probe(P, Q) :- {body}.", encoding="utf-8")
    twin = town.fork()
    twin.reload(mods=[tmp_path / "probe.dl"])
    people = [row[0] for row in twin.query("person(P)")]
    with twin.rules.profile() as profile:
        for person in people:
            twin.query("probe(P, Q)", P=person)
    rule = next(each for each in profile.rules if each.rule.name == "probe")
    return [each.reached for each in rule.conditions], len(people)


@pytest.mark.parametrize(
    "body", ["trait(P, pious), passer_by(P, Q)", "passer_by(P, Q), trait(P, pious)"]
)
def test_the_written_order_stands_where_it_makes_little_difference(town, tmp_path, body):
    counts, people = reached(town, tmp_path, body)
    assert counts[0] == people


def test_a_scan_of_the_town_is_put_off_however_it_is_written(town, tmp_path):
    counts, people = reached(town, tmp_path, "person(Q), spouse(P, Q)")
    assert counts[1] == people


def test_a_rare_threshold_is_tested_before_a_search(town, tmp_path):
    body = "knows(P, Q), not cousin(P, Q), age(P, Years), Years < 5"
    counts, people = reached(town, tmp_path, body)
    assert counts[0] == len(town.query("person(P), age(P) < 5")) < people
