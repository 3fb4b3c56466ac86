"""Variants, pronouns and given names in the sentences of rules."""

from collections import Counter
from dataclasses import dataclass

import pytest

from folkways.engine import Rulebook, RuleError
from folkways.worldgen import create_society, load_society


@dataclass(frozen=True)
class Folk:
    name: str
    given: str
    gender: str


ANN = Folk("Ann Reeve", "Ann", "female")
BOB = Folk("Bob Hale", "Bob", "male")
KIT = Folk("Kit Marsh", "Kit", "nonbinary")


def told(sentence, who):
    book = Rulebook.from_text(f"%! {sentence}\nknown(P) :- P != nobody.")
    return book.why("known(P)", P=who).tooltip()


@pytest.mark.parametrize(
    ("sentence", "she", "he", "they"),
    [
        ("{P:given}", "Ann", "Bob", "Kit"),
        ("{P:name}", "Ann Reeve", "Bob Hale", "Kit Marsh"),
        ("{P:They} {P:is} here", "She is here", "He is here", "They are here"),
        ("{P:Was} it {P:them}?", "Was it her?", "Was it him?", "Were it them?"),
        ("{P:Their} {P:theirs}", "Her hers", "His his", "Their theirs"),
        ("{P:has} {P:themself}", "has herself", "has himself", "have themself"),
        ("{P:doesn't} {P:does}", "doesn't does", "doesn't does", "don't do"),
        ("like{P:s}, watch{P:es}", "likes, watches", "likes, watches", "like, watch"),
        ("{ P : tries/try }", "tries", "tries", "try"),
        ("{{P:they}} {{|}}", "{P:they} {|}", "{P:they} {|}", "{P:they} {|}"),
    ],
)
def test_a_form_agrees_with_its_person(sentence, she, he, they):
    assert [told(sentence, who) for who in (ANN, BOB, KIT)] == [she, he, they]


def test_a_plain_word_is_a_they_and_can_take_a_capital():
    assert told("{P:Name} lost {P:their} way", "ann") == "Ann lost their way"


@pytest.mark.parametrize(
    ("lines", "place", "words"),
    [
        ("%! hit {P:thier} dog", "1:8", "did you mean `{P:their}`?"),
        ("%! {P:She} ran", "1:4", "did you mean `{P:They}`?"),
        ("%!\n%! one\n%!   {P:are} two", "3:6", "did you mean `{P:is}`?"),
        ("%! {P:gallops}", "1:4", "`{P:tries/try}`"),
        ("%! {P:}", "1:4", "a form must follow"),
        ("%! one {|} {|} two", "1:12", "a variant is empty"),
        ("%! one {|}", "1:8", "a variant is empty"),
        ("%! one {|} {Q:they}", "1:12", "no value to `Q`"),
    ],
)
def test_a_bad_form_is_an_error_with_its_place(lines, place, words):
    with pytest.raises(RuleError) as caught:
        Rulebook.from_text(f"{lines}\nknown(P) :- seen(P).\nseen(ann).")
    assert f":{place}:" in str(caught.value)
    assert words in str(caught.value)


WAVE = """
#include <core>.
action(wave).
%! {A} waved {|} {A} nodded
%! {|} {A} bowed
reacts(E, Who, A, manners, 1, 30) :- event(E, wave, A, _, _), person(Who).
"""
CROWD = [f"p{n}" for n in range(90)]


def waved(tmp_path, **options):
    (tmp_path / "wave.dl").write_text(WAVE)
    society = create_society([tmp_path / "wave.dl"], people=["ann", *CROWD], **options)
    society.act("wave", "ann")
    return society


def reasons(society):
    history = (each for who in CROWD for each in society.opinion(who, "ann").history)
    return [each.reason for each in history if each.norm == "manners"]


def test_every_variant_is_used_and_the_seed_chooses(tmp_path):
    first = reasons(waved(tmp_path, seed=1))
    counts = Counter(first)
    assert counts.keys() == {"ann waved", "ann nodded", "ann bowed"}
    assert min(counts.values()) >= 15  # 30 are expected, give or take 4.5.
    assert reasons(waved(tmp_path, seed=1)) == first != reasons(waved(tmp_path, seed=2))


def test_a_variant_is_the_same_in_a_save_a_fork_and_the_other_back_end(tmp_path):
    society = waved(tmp_path)
    unread = society.dumps()
    first = reasons(society)
    assert society.dumps() == unread
    assert reasons(load_society(unread)) == reasons(society.fork()) == first
    assert reasons(waved(tmp_path, backend="pydatalog")) == first
