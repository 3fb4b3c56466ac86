"""The shipped French: it is complete, and a town that has lived a while reads wholly in it."""

import re
import warnings
from importlib import resources
from pathlib import Path

import pytest

from folkways.engine.tavern import Ordered
from folkways.engine.text.language import Language
from folkways.worldgen import generate_world, load_world

FRENCH = str(resources.files("folkways.rules") / "village" / "fr.ftl")
SAVES = Path(__file__).parents[1] / "world" / "saves"
# Words that only English has, among the commonest in the sentences.
ENGLISH = re.compile(r"\b(the|they|them|their|and|of|to|is|was|has|with|for|that|you|who)\b")


def test_it_is_complete_and_sound(folkways):
    """After editing a sentence: folkways translate village --to fr -o rules/village/fr.ftl"""
    assert folkways("check", "--strict", FRENCH) == (0, "Checked 1 file: all is well.\n")
    assert "Model-translated" in Path(FRENCH).read_text(encoding="utf-8").partition("\n")[0]


def history_of(world):
    pairs = ((who, toward) for who in world.people for toward in world.view.known_to(who))
    return [each for pair in pairs for each in world.opinion(*pair).history]


@pytest.mark.slow
def test_people_agree_in_gender():
    world = generate_world("village", people=30, seed=1)
    world.use_language("fr")
    bully = world.add_person("Odo Marsh", gender="male")
    for gender, ending in (("female", "e"), ("male", ""), ("nonbinary", "·e")):
        victim = world.add_person(f"Kit {gender}", gender=gender)
        [felt] = [each for each in world.act("insult", bully, victim) if each.who is victim]
        assert felt.reason == f"Odo Marsh l\u2019a insulté{ending}"


@pytest.mark.slow
def test_a_lived_in_town_asks_for_nothing_that_is_not_there(monkeypatch):
    world = generate_world("village", people=60, seed=3)
    world.advance(days=200)
    saved = world.dumps()
    with warnings.catch_warnings(action="error"):
        world.use_language("fr")
    unknown, find = set(), Language._word  # noqa: SLF001

    def spy(self, word, *kind):
        if (found := find(self, word, *kind)) is None and not kind and word.isidentifier():
            unknown.add(word)
        return found

    monkeypatch.setattr(Language, "_word", spy)
    texts = [text for each in history_of(world) for text in (each.describe(world.day), each.says)]
    texts += [line for p in world.people for o in world.options(p) for line in o.reasons]
    texts += [each.text for each in (*world.chronicle(), *world.stories())]
    assert len(set(texts)) > 300
    assert [text for text in texts if ENGLISH.search(text)] == []
    assert unknown == set()
    assert world.dumps() == saved


@pytest.mark.slow
def test_a_format_1_save_opens_in_french():
    world = load_world(SAVES / "format-1.folk")
    before = [each.reason for each in history_of(world)]
    world.use_language("fr")
    after = [each.reason for each in history_of(world)]
    assert after[before.index("they are family")] == "ils sont de la même famille"
    # The save is of `prohibition`, and this sentence is that setting's own.
    left = {text.partition(" with ")[0] for text in after if ENGLISH.search(text)}
    assert left == {"they have an arrangement"}


@pytest.mark.slow
def test_orders_and_patrons_speak_french():
    world = generate_world("village", people=200, seed=1)
    world.use_language("fr")
    happenings = []
    world.subscribe("tavern", happenings.append)
    order = world.bid(world.player, "food", 2, 0.01)
    world.tick()
    assert world.order_result(order).summary.startswith("nourriture\u00a0: 0 unité achetée sur 2")
    world.advance(days=5)
    decision = next(each.decision for each in happenings if isinstance(each, Ordered))
    assert "a commandé" in world.in_words(decision)
    assert not ENGLISH.search(world.in_words(decision))
    assert "ordered" in str(decision)
