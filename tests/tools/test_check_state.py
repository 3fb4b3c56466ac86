"""What `check` makes of state, effects, details, triggers and scaling."""

import json
import shutil
from pathlib import Path

import pytest

DECLARED = """
#state jailed(person).
#state holder(word) -> person.
#state heat(person) -> number = 0.
starts(founding, jailed(P), 10) :- trait(P, shady).
starts(E, holder(signet, P), forever) :- event(E, gift, _, P, _).
adds(E, heat(P), 5, 60) :- event(E, assault, P, _, _).
goes_out(P) :- holder(signet, P), heat(P) < 5, not jailed(P).
"""
OPENED = "#include <core/triggers>. #include <core/scaling>.\n"
SOUND = """
%! {Officer} locked them up
starts(E, jailed(P), 30) :- event(E, arrest, Officer, P, _).
ends(E, jailed(P)) :- event(E, pardon, _, P, _).
ends(E, jailed(_)) :- event(E, amnesty, _, _, _).
starts(E, holder(Item, To), forever) :-
    event(E, give, From, To, _), detail(E, item, Item), holder(Item, From).
starts(E, spouse(A, B), forever) :- event(E, elope, A, B, _).
ends(E, spouse(A, B)) :- event(E, divorce, A, B, _).
starts(E, role(P, regent), 30) :- event(E, appoint, _, P, _).
starts(E, trait(P, scarred), Days) :- event(E, Action, _, P, _), harm(Action, Days, _, _).
ends(E, person(P)) :- event(E, exile, _, P, _), not role(P, regent), trait(P, scarred).
ends(E, history(A, B, _, _, _)) :- event(E, pardon, A, B, _).
starts(E, history(A, B, shame, -5, _), 9) :- event(E, arrest, B, A, _).
adds(E, stock(P, G), -5, forever) :- event(E, steal, _, P, _), stock(P, G, N), N > 0.
starts(E, holder(rank1, P), 1) :- event(E, lock, _, P, _).
starts(E, holder(rank2, P), 1) :- event(E, unlock, _, P, _).
starts(founding, heat(P, 1), 3) :- #held(jailed(P), founding, Days), Days > 2.
wants(P, steal, Q, 5) with amount = cash(Q) / 10 :- passer_by(P, Q), trait(P, shady).
action(lend). action(repay). action(poison).
follows(E, repay, B, A, 30) with amount = N :- event(E, lend, A, B, _), detail(E, amount, N).
pays(E, A, B, N) :- event(E, repay, A, B, _), detail(E, amount, N).
triggers(release, P, nobody) :- #held(jailed(P), _, 0).
reacts(E, W, P, relief, 5, 9) :- event(E, release, P, _, _), kin(W, P).
scales_want(P, _, _, 0) :- jailed(P).
scales_reaction(E, _, A, reciprocity, 1 / N) :-
    event(E, gift, A, T, _), times_within(A, gift, T, 30, N).
dies(E, V) :- event(E, poison, _, V, _), #chance(0.6, lethal, E).
scapegoat(P, X) :- person(P), X = #pick(blame, P) { Y, -V : valence(P, Y, V), V < 0 }.
refuses(A, B) :- scapegoat(A, B).
refuses(A, B) :- holder(signet, A), jailed(B).
#table harm/4 from "harms.csv".
"""
ON = " :- event(E, gift, A, B, _), A != B."
# Each is a rule, its warning, the text that is marked, and a part of the hint.
SLIPS = [
    ("triggers(release, P, nobody) :- jailed(P).", "include", "triggers", "<core/triggers>"),
    ("scales_want(P, _, _, 0) :- jailed(P).", "include", "scales_want", "<core/scaling>"),
    ("ends(E, role(A))" + ON, "not-effect", "role(A)", "role(P, Role)"),
    ("starts(E, curfew, 3)" + ON, "not-effect", "curfew", "`#state`"),
    ("add(E, heat(A), 1, 3)" + ON, "not-effect", "heat(A)", "`adds`"),
    ("starts(_, jailed(P), 3) :- did(P, steal, _).", "every-event", "_", "event(E"),
    ("ends(E, jailed(P)) :- player(P), #chance(0.5, flee, E).", "every-event", "E", "founding"),
    ("starts(E, holder(A, B), 3)" + ON, "kind", "A", "order"),
    ("starts(E, jailed(A), B)" + ON, "kind", "B", "days"),
    ("barred(P, food) :- person(P), holder(P, _).", "kind", "P", "order"),
    ("barred(P, food) :- heat(P, high).", "kind", "high", "order"),
    ("#state mood(person). starts(E, mood(A), 1)" + ON, "unused", "mood", "game reads"),
    ("#state spy(person). barred(P, ore) :- spy(P).", "never-started", "spy", "game writes"),
    ("barred(P, wood) :- holder(sginet, P).", "near-word", "sginet", "`signet`"),
    ("starts(E, holder(signett, A), 1)" + ON, "near-word", "signett", "`signet`"),
    ("starts(E, role(A, farmr), 3)" + ON, "unknown-word", "farmr", "`farmer`"),
    ("ends(E, trait(A, shaddy))" + ON, "unknown-word", "shaddy", "`shady`"),
    ("adds(E, stock(A, fod), 1, forever)" + ON, "unknown-word", "fod", "`food`"),
    ("ends(E, jailed(P)) :- event(E, asault, P, _, _).", "unknown-word", "asault", "`assault`"),
    ("barred(P, ore) :- #held(role(P, minor), _, _).", "unknown-word", "minor", "`miner`"),
    ("starts(E, jailed(bob), 3)" + ON, "unknown-word", "bob", "name(P"),
    ("wants(P, steal, Q, 1) with amont = 2 :- knows(P, Q).", "near-word", "amont", "`amount`"),
    ("follows(E, chat, A, B, 1) with topic = rain" + ON, None, None, None),
    (
        "dies(E, A) :- event(E, chat, A, _, _), detail(E, topik, rain).",
        "near-word",
        "topik",
        "topic",
    ),
]
SLIPS_IN_MODULES = [
    ("triggers(insullt, P, nobody) :- jailed(P).", "unknown-word", "insullt", "`insult`"),
    ("scales_want(P, stael, _, 0) :- jailed(P).", "unknown-word", "stael", "`steal`"),
    ("scales_want(P, _, _, 2) :- trait(P, gready).", "unknown-word", "gready", "`greedy`"),
    ("scales_reaction(_, _, _, reciprosity, 2).", "unknown-word", "reciprosity", "`reciprocity`"),
    ("triggers(riot, P, nobody) :- not jailed(P).", "question", "P", ""),
]


def findings(folkways, write, text, *options):
    lines = text.splitlines()
    return [
        (
            e["line"],
            e["code"],
            lines[e["line"] - 1][e["column"] - 1 : e["end_column"] - 1],
            e["hint"],
        )
        for e in json.loads(folkways("check", write("mod.dl", text), "--json", *options).out)
    ]


@pytest.mark.parametrize("options", [(), ("--setting", "village")])
def test_sound_rules_get_no_warning(folkways, write, options):
    write("harms.csv", "action,days,pain,word\nassault,30,5,hurt\n")
    text = "#include <core/time>.\n" * (not options) + OPENED + DECLARED + SOUND
    assert findings(folkways, write, text, *options) == []


@pytest.mark.parametrize(("top", "slips"), [("", SLIPS), (OPENED, SLIPS_IN_MODULES)])
def test_each_slip_gets_one_finding_with_its_place_and_hint(folkways, write, top, slips):
    first = (top + DECLARED).count("\n") + 1
    text = top + DECLARED + "\n".join(rule for rule, *_ in slips)
    found = findings(folkways, write, text, "--setting", "village")
    expected = [(line, *each[1:]) for line, each in enumerate(slips, first) if each[1]]
    assert [each[:2] for each in found] == [each[:2] for each in expected]
    for (*_, marked, hint), (*_, word, advice) in zip(found, expected, strict=True):
        assert word in marked and advice in hint


@pytest.mark.parametrize(
    ("head", "advice"),
    [
        ("starts(E, jaild(A), 3)", "did you mean `jailed`?"),
        ("starts(E, banned(A), 3)", "an effect changes a `#state`"),
        ("start(E, jailed(A), 3)", "did you mean `starts`"),
    ],
)
def test_an_error_in_a_would_be_effect_speaks_of_effects(folkways, write, head, advice):
    ((_, code, _, hint),) = findings(folkways, write, DECLARED + head + ON, "--setting", "village")
    assert code == "rules" and advice in hint


def test_a_users_own_names_are_left_alone(folkways, write):
    text = """
        triggers(insult, rage, 2). starts(E, rage, 3) :- event(E, insult, _, _, _).
        dies(E, P) :- event(E, Action, _, P, _), triggers(Action, Mood, _), starts(E, Mood, _)."""
    assert findings(folkways, write, text, "--setting", "village") == []


def test_a_cast_starts_state_and_is_named_with_an_at_sign(folkways, write, tmp_path):
    village = Path(__file__).parents[2] / "rules/village"
    folder = shutil.copytree(village, tmp_path / "mine", ignore=shutil.ignore_patterns("test_*"))
    write("mine/setting.toml", 'cast = "cast.csv"\n' + (folder / "setting.toml").read_text())
    write("mine/cast.csv", "id,name,title\naldric,Aldric Vale,baron\n")
    text = """#state title(person) -> word. #state holder(word) -> person.
        holder(signet, aldric). holder(seal, @aldric).
        starts(E, holder(key, aldrik), 1) :- event(E, gift, _, @aldric, _).
        barred(P, ore) :- title(P, barron), holder(_, P)."""
    assert [each[1:] for each in findings(folkways, write, text, "--setting", "mine")] == [
        ("unknown-word", "aldric", "write `@aldric`"),
        ("unknown-word", "aldrik", "write `@aldric`"),
        ("near-word", "barron", "did you mean `baron`?"),
    ]
