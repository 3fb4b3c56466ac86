"""The chronicle as prose: the news, a life, and what led to an entry."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkways.engine import InputError, Primitives
from folkways.worldgen import create_society, generate_world

DEEDS = """
action(snub).  action(rob).  action(answer).  action(shout).
%! {Actor} snubbed {Victim}
notable(E, 1) :- event(E, snub, Actor, Victim, _).
%! {Actor} robbed {Victim}
notable(E, 5) :- event(E, rob, Actor, Victim, _).
%! "stop!" cried {Actor}. "Thief!"
notable(E, 5) :- event(E, shout, Actor, _, _).

%! {Robber} robbed {Victim} twice
#story twice(One, Two) :-
    chronicle(One, rob, Robber, Victim, _), chronicle(Two, rob, Robber, Victim, _), One < Two.
"""
MURDER = """
#include <core/knowledge>.
secret(E) :- event(E, kill, _, _, _).
%! {Killer} killed {Victim}
notable(E, 9) :- event(E, kill, Killer, Victim, _).
"""
# Each answer rests on every kept event that was done to its actor.
QUARREL = """
%! {Actor} answered {Victim}
notable(E, 2) :- event(E, answer, Actor, Victim, _).
daily_initiative(1).
wants(P, answer, Q, 1) :- event(_, Deed, Q, P, Day), today(Today), Day = Today - 1, provokes(Deed).
provokes(rob).  provokes(answer).
"""


def body(text):
    """The lines after the title."""
    return text.splitlines()[2:]


def test_an_empty_chronicle_has_nothing_to_tell(street):
    society = street()
    assert society.news() == "News of day 0\n\nThere is nothing to tell."
    assert society.life_of("carl") == "The life of carl\n\nThere is nothing to tell."


def test_the_news_is_the_last_seven_days_unless_others_are_asked_for(street):
    society = street(DEEDS)
    for day in range(11):
        society.act("snub", "carl", f"p{day}")
        society.advance(days=int(day < 10))

    def days(*span, **named):
        return [
            int(n) for n in re.findall(r"^Day (\d+)", society.news(*span, **named), re.MULTILINE)
        ]

    assert society.news().startswith("News from day 4 to day 10\n\nDay 4: carl snubbed p4.\n")
    assert days() == days(until=99) == [4, 5, 6, 7, 8, 9, 10]
    assert days(until=7) == [1, 2, 3, 4, 5, 6, 7]
    assert (days(9), days(2, 3), days(11)) == ([9, 10], [2, 3], [])


def test_too_much_news_tells_the_weightiest_in_order_and_counts_the_rest(street):
    society = street(DEEDS)
    for number in range(30):
        society.act("snub", "carl", f"p{number}")
        if number in (0, 20):
            society.act("rob", f"p{number}", "ann")
        society.tick()
    lines = body(society.news(0))
    assert [int(re.search(r"\d+", line)[0]) for line in lines[:20]] == sorted(
        [0, 20, *range(12, 30)]
    )
    assert (lines[0], lines[10]) == ("Day 0: p0 robbed ann.", "Day 20: p20 robbed ann.")
    assert lines[20:] == ["12 lesser events are left out."]


def test_the_news_has_the_stories_that_were_found_in_its_days(street):
    society = street(DEEDS)
    society.act("rob", "dan", "ann")
    society.advance(days=20)
    society.act("rob", "dan", "ann")
    assert body(society.news()) == [
        *("Day 20: dan robbed ann.", ""),
        *("The talk of the town", "", "Day 20: dan robbed ann twice."),
    ]
    assert "twice" not in society.news(until=19) + society.news(since=21)


def test_a_sentence_that_ends_itself_gets_no_second_stop(street):
    society = street(DEEDS)
    society.act("shout", "ann")
    assert body(society.news()) == ['Day 0: "stop!" cried ann. "Thief!"']


@pytest.mark.parametrize("days", [0, 1], ids=["before it is announced", "after"])
def test_a_killing_is_the_cause_of_a_death_as_each_believes_it(street, days):
    society = street(MURDER)
    society.act("kill", "carl", "bob")
    society.advance(days=days)

    def ending(who):
        return society.life_of("bob", according_to=who).splitlines()[-1].partition(": ")[2]

    assert ending(None) == ending("carl") == "bob died. The cause of death: carl killed bob."
    assert ending("ann") == "bob died."
    for culprit, name in (("nobody", "someone"), ("dan", "dan")):
        society.facts.add("believes", "ann", 1, culprit)
        assert ending("ann") == f"bob died. The cause of death: {name} killed bob."
        told = society.life_of("bob", according_to="ann") + society.news(according_to="ann")
        assert "carl" not in told


def test_the_towns_records_do_not_give_away_a_hidden_death(street):
    hushed_up = """
        notable(E, 0) :- event(E, death, _, _, _).
        %! {P} died
        notable(E, 7) :- event(E, death, P, _, _), did(_, kill, P).
    """
    society = street(MURDER + hushed_up)
    society.link("eve", "bob", "parent")
    society.act("kill", "carl", "bob")
    society.tick()
    assert "bob died" in society.life_of("bob")
    assert "died" not in society.life_of("bob", according_to="dan")
    assert "eve lost a child when bob died" in society.life_of("eve")
    assert "lost" not in society.life_of("eve", according_to="dan")


def test_a_life_ends_with_the_death_unless_they_came_back(street):
    society = street(DEEDS)
    society.act("kill", "carl", "bob")
    society.advance(days=2)
    society.act("rob", "dan", "bob")
    assert body(society.life_of("bob"))[-3:] == ["After their death", "", "Day 2: dan robbed bob."]
    society.revive("bob")
    assert "After" not in society.life_of("bob")


def test_a_long_life_keeps_its_end_and_folds_what_was_repeated(street):
    society = street(DEEDS)
    for number in range(70):
        society.act("rob", "bob", f"p{number}")
    for _ in range(4):
        society.act("rob", "bob", "dan")
        society.tick()
    society.act("kill", "carl", "bob")
    society.tick()
    lines = body(society.life_of("bob"))
    assert sum(line.startswith("Day") for line in lines) == 50
    assert "Day 0: bob robbed dan. It happened 3 more times, the last on day 3." in lines
    assert "The cause of death: carl killed bob." in lines[-3]
    # The killing, the death and the robberies of Dan leave 47 lines for the other 70.
    assert lines[-1] == "23 lesser events are left out."


def test_a_chain_runs_from_how_it_began(street):
    society = street(DEEDS + QUARREL)
    society.act("rob", "carl", "dan")
    society.advance(days=2)
    first, second, third = society.chronicle()
    began, middle, end = body(society.what_led_to(third))
    assert began == "It began on day 0, when carl robbed dan."
    assert re.fullmatch("(Because of that|As a result), on day 1, dan answered carl.", middle)
    assert end == "And so, on day 2, carl answered dan."
    assert society.what_led_to(second) == society.what_led_to(second.id)
    assert body(society.what_led_to(first)) == [
        "On day 0, carl robbed dan.",
        "Nothing is known of what led to it.",
    ]


def test_a_long_chain_keeps_both_its_ends(street):
    society = street(DEEDS + QUARREL)
    society.act("rob", "carl", "dan")
    society.advance(days=40)
    lines = body(society.what_led_to(society.chronicle()[-1]))
    assert [int(n) for n in re.findall(r"day (\d+)", " ".join(lines))] == [
        0,
        1,
        2,
        3,
        *range(32, 41),
    ]
    assert lines[4] == "One thing led to another, through 28 more events."


def test_a_wide_web_tells_of_the_main_line_and_counts_the_rest(street):
    society = street(
        DEEDS
        + """
        daily_initiative(1).  spiteful(rob).  spiteful(answer).
        %! {Actor} answered {Victim}
        notable(E, 2) :- event(E, answer, Actor, Victim, _).
        wants(P, answer, ann, 1) :- today(1), event(_, rob, _, P, _).
        wants(ann, rob, bob, 1) :- today(2), event(_, answer, _, ann, _).
        """
    )
    for number in range(8):
        society.act("rob", "carl", f"p{number}")
    society.advance(days=2)
    lines = body(society.what_led_to(society.chronicle()[-1]))
    assert lines[0] == "It began on day 0, when carl robbed p0."
    assert lines[1].startswith("Besides that, on day 0")
    assert sum("answered ann" in line for line in lines) == 8
    assert lines[12:] == ["And so, on day 2, ann robbed bob.", "4 other events played a part."]


@pytest.mark.parametrize("couple", [("ann", "eve"), ("eve", "ann"), ("eve", "fay")])
def test_a_chain_begins_with_the_wrong_and_not_with_its_background(street, couple):
    revenge = """
        daily_initiative(1).
        wants(ann, rob, P, 1) :- event(_, wedding, _, _, _), did(P, assault, bob).
    """
    society = street(DEEDS + revenge)
    society.act("wedding", *couple)
    society.act("assault", "carl", "bob")
    society.tick()
    wedding, attack, robbery = society.chronicle()
    assert robbery.causes == (wedding.id, attack.id)
    assert body(society.what_led_to(robbery)) == [
        f"It began on day 0, when {attack}.",
        "And so, on day 1, ann robbed carl.",
        f"In the background, on day 0, {wedding}.",
    ]


def test_an_entry_with_only_a_background_is_its_own_beginning(street):
    society = street(DEEDS + "follows(E, shout, dan, nobody, 1) :- event(E, shout, ann, _, _).")
    society.act("shout", "ann")
    society.tick()
    lines = body(society.what_led_to(society.chronicle()[-1]))
    assert [line.partition(', "')[0] for line in lines] == [
        "On day 1",
        "In the background, on day 0",
    ]


def test_a_chain_begins_with_the_deed_that_an_entry_is_about(street):
    trial = """
        daily_initiative(1).
        wants(ann, shout, carl, 1) with about = Deed :-
            event(Deed, snub, _, _, _), did(_, rob, carl).
    """
    society = street(DEEDS + trial)
    society.act("rob", "ann", "carl")
    society.act("snub", "dan", "bob")
    society.tick()
    lines = body(society.what_led_to(society.chronicle()[-1]))
    assert lines[0] == "It began on day 0, when dan snubbed bob."
    assert lines[2] == "In the background, on day 0, ann robbed carl."


def test_a_life_has_the_deaths_in_the_family_that_it_outlasted(street):
    society = street(MURDER)
    society.link("ann", "dan", "spouse")
    for parent, child in (("ann", "kit"), ("gran", "ann"), ("ann", "heir")):
        society.link(parent, child, "parent")
    for victim in ("dan", "kit", "gran", "ann", "heir"):
        society.act("kill", "carl", victim)
        society.tick()
    assert body(society.life_of("ann", according_to="bob"))[2:] == [
        "Day 1: ann was widowed when dan died.",
        "Day 2: ann lost a child when kit died.",
        "Day 3: ann lost a parent when gran died.",
        "Day 4: ann died.",
    ]


def test_a_chain_stops_at_a_secret_that_is_not_known(street):
    society = street(MURDER)
    society.act("kill", "carl", "bob")
    society.tick()
    killing, death = society.chronicle()
    assert "carl killed bob" in society.what_led_to(death)
    assert body(society.what_led_to(death, according_to="ann"))[0] == "On day 1, bob died."
    with pytest.raises(InputError, match="no entry 1 that they know of"):
        society.what_led_to(killing, according_to="ann")


@dataclass(frozen=True)
class Knight:
    name: str
    pronouns: str


def test_a_games_own_objects_and_removed_people_keep_their_names(mod):
    society = create_society([mod(DEEDS)])
    kay, enid = Knight("Sir Kay", "he"), Knight("Enid", "she")
    society.act("rob", kay, enid)
    society.facts.add("spouse", kay, enid)
    assert body(society.life_of(enid))[0] == "She married Sir Kay."
    society.remove(kay)
    assert body(society.life_of(enid)) == body(society.news()) == ["Day 0: Sir Kay robbed Enid."]


def test_plain_ids_are_named_by_the_games_label(mod):
    society = create_society([mod(DEEDS)], primitives=Primitives(label={0: "Kay", 7: "Enid"}.get))
    society.advance(days=7)
    society.act("rob", 0, 7)
    assert society.life_of(0) == "The life of Kay\n\nDay 7: Kay robbed Enid."
    assert society.life_of(7, according_to=0).startswith("The life of Enid\n")


def test_one_message_turns_every_day_into_a_turn(street, tmp_path):
    society = street(DEEDS + QUARREL)
    society.act("rob", "carl", "dan")
    society.act("rob", "carl", "dan")
    society.advance(days=2)
    (tmp_path / "turns.ftl").write_text("date = turn { $day }\n", encoding="utf-8")

    def everything():
        chain = society.what_led_to(society.chronicle()[-1])
        return "\n".join([society.news(), society.life_of("dan"), chain])

    before = everything()
    society.use_language(tmp_path / "turns.ftl")
    assert "Turn 2: carl answered dan." in everything()
    assert everything().count("urn ") == before.count("ay ")
    assert "day" not in everything().lower()


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda s: s.news(5, 2), "later than until"),
        (lambda s: s.news("monday"), "since must be a whole number"),
        (lambda s: s.life_of(None), "person"),
        (lambda s: s.what_led_to(9), "no entry 9"),
        (lambda s: s.what_led_to("9"), "entry must be a whole number"),
        (lambda _: create_society().news(), "keep no chronicle"),
        (lambda _: create_society().life_of("ann"), "keep no chronicle"),
    ],
)
def test_a_bad_question_is_refused(street, read, message):
    with pytest.raises(InputError, match=message):
        read(street())


@pytest.mark.slow
def test_a_townsperson_begins_with_what_the_town_knows_of_them():
    world = generate_world("village", people=20, seed=1)
    mother = world.add_person("Zoë Quill", age=60, gender="female")
    world.add_person("Ben Quill", age=31, gender="male", parents=[mother])
    ada = world.add_person("Ada Quill", age=30, gender="female", parents=[mother])
    assert body(world.life_of(mother))[0] == (
        "Zoë Quill was born 60 years before our story begins. "
        "She was the parent of Ben Quill and Ada Quill."
    )
    world.act("kill", world.player, ada)
    world.tick()
    lines = body(world.life_of(ada))
    assert lines[0].endswith("She was the child of Zoë Quill.")
    assert f"Day 0, aged 30: {world.player} killed Ada Quill." in lines
    assert any(line.endswith(f"at the hands of {world.player}, aged 30.") for line in lines)
    ancestor = next(each for each, day in world.view.died.items() if day < 0)
    assert world.life_of(ancestor).endswith(f"before our story begins, aged {ancestor.age(0)}.")
    view = world.view
    widow, spouse = next(
        (one, other)
        for other, day in view.died.items()
        for one in view.spouses.get(other, ())
        if day < min(view.died.get(one, 0), 0)
    )
    assert re.search(f" lost .*{spouse}.* before our story begins", world.life_of(widow))


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, suppress_health_check=list(HealthCheck), deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["rob", "snub", "tick"]), st.integers(0, 5)), min_size=8))
def test_every_entry_is_either_told_or_counted(street, steps):
    society = street(DEEDS + QUARREL)
    for action, victim in [*steps, *steps]:
        society.tick() if action == "tick" else society.act(action, "carl", f"p{victim}")

    def accounted_for(text):
        text = text.partition("The talk of the town")[0]
        told = len(re.findall(r"(?:robbed|snubbed|answered) \w+\.", text))
        ones = len(re.findall(r"happened again|One lesser|One other|to another\.", text))
        return told + ones + sum(map(int, re.findall(r"(\d+) (?:more|lesser|other)", text)))

    entries = society.chronicle()
    assert accounted_for(society.news(0)) == len(entries)
    assert accounted_for(society.life_of("carl")) == len(society.chronicle("carl"))
    for entry in entries[-3:]:
        assert accounted_for(society.what_led_to(entry)) == len(society.causes_of(entry)) + 1
