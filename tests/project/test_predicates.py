"""The reference of predicates says what is there, no more and no less."""

import re
from importlib.resources import files
from pathlib import Path

from folkways.engine.schema import PRIMITIVES
from folkways.engine.schema import QUESTIONS as ASKED
from folkways.worldgen import create_society

PAGE = (Path(__file__).parents[2] / "docs" / "predicates.md").read_text(encoding="utf-8")
SEEN, QUESTIONS, DEFINED = PAGE.split("\n## ")[1:]
EVERYTHING = ["<prohibition/norms>", "<village/norms>", "<core/gossip>"]


def modes(section):
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \| `([+-]+)` \|", section, re.MULTILINE)
    assert all(len(arguments.split(",")) == len(marks) for _, arguments, marks in rows)
    return {name: marks for name, _, marks in rows}


def test_the_primitives_and_the_least_that_each_needs():
    book = create_society().rules
    assert modes(SEEN) == {
        each.name: min((mode.marks for mode in each.modes), key=lambda marks: marks.count("+"))
        for each in book.standard
    }
    declared = (files("folkways.rules") / "core" / "standard.dl").read_text()
    found = re.findall(r"#primitive (\w+)\((.*?)\)", declared)
    assert {name: marks.replace(", ", "") for name, marks in found} == modes(SEEN)


def test_the_reference_is_the_schema():
    for section, entries in ((SEEN, PRIMITIVES), (QUESTIONS, ASKED)):
        unlinked = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", section)
        assert re.findall(r"^\| `.*", unlinked, re.MULTILINE) == [
            f"| `{each}` | `{each.marks}` | {each.meaning} |" for each in entries.values()
        ]


def test_every_shipped_predicate_is_documented_and_every_released_one_is_still_there():
    shipped = {
        f"{each.name}/{each.arity}"
        for each in create_society(EVERYTHING).rules.program.predicates.values()
    } | {f"{name}/{each.arity}" for name, each in ASKED.items()}
    calls = re.findall(r"`(\w+)\((.*?)\)`", PAGE)
    documented = {f"{name}/{len(arguments.split(','))}" for name, arguments in calls}
    assert documented | set(re.findall(r"`(\w+/\d)`", DEFINED)) == shipped
    released = (files("folkways.rules") / "extensible.txt").read_text()
    assert set(re.findall(r"^\w+/\d+$", released, re.MULTILINE)) <= shipped
