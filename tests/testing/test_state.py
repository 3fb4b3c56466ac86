"""Rule tests of state, effects, triggers, draws and a setting's cast."""

import pytest

from folkways.engine import RuleError
from folkways.engine.paths import shipped_folder
from folkways.tools.testing.expectations import Unmet
from folkways.tools.testing.faults import check_tests
from folkways.worldgen.setting import REQUIRED_FILES, find_setting

JAIL = """\
#state jailed(person).
#state heat(person) -> number = 0.
#state title(person) -> word.
#state debt(event, person).
title(duke, lord).
jailed(cal).
starts(founding, jailed(P), 10) :- trait(P, shady).
adds(founding, heat(P), 3, forever) :- jailed(P).
starts(founding, role(P, guard), forever) :- trait(P, stern).
ends(E, jailed(P)) :- event(E, pardon, _, P, _).
adds(E, heat(P), 5, 2) :- event(E, shove, P, _, _).
"""
RELATIONS = """\
starts(E, role(P, regent), 2) :- event(E, appoint, _, P, _).
ends(E, trait(P, shy)) :- event(E, cheer, _, P, _).
starts(E, spouse(A, B), forever) :- event(E, elope, A, B, _).
ends(E, spouse(A, B)) :- event(E, divorce, A, B, _).
ends(E, link(A, B, friend)) :- event(E, snub, A, B, _).
ends(E, history(A, B, _, _, _)) :- event(E, forgive, A, B, _).
ends(E, person(P)) :- event(E, exile, _, P, _).
follows(E, elope, A, B, 2) :- event(E, propose, A, B, _).
"""
DICE = """\
#include <core/triggers>.
#state jailed(person).
never(P) :- person(P), #chance(0, luck, P).
always(P) :- person(P), #chance(1, fate, P).
blamed(X) :- X = #pick(blame) { P : person(P) }.
triggers(escape, P, nobody) :- jailed(P), #chance(0, flight, P).
"""


def run_all(project, rules, *tests, arguments=("--rule-backend=both",)):
    project.write("norms.dl", rules)
    blocks = [f'#test "{place}" {{ {steps} }}' for place, steps in enumerate(tests)]
    project.write("test_it.dl", "\n".join(['#include "norms.dl".', *blocks]))
    return project.run(*arguments)


@pytest.mark.parametrize("society", ["", "wait 0."], ids=["alone", "in a society"])
def test_starting_rows_meet_the_givens(project, society):
    run_all(
        project,
        JAIL,
        f"""given trait(ann, shady). given jailed(bob) for 4 days. given heat(bob) = 1.
        given not jailed(cal). given title(duke) = king. given person(dan).
        given trait(dan, stern). given trait(ann, stern). given role(dan, cook). {society}
        expect #held(jailed(P), E, Days) gives (ann, founding, 10), (bob, none, 4).
        expect heat(P, N) gives (ann, 0), (bob, 1), (cal, 0), (dan, 0), (duke, 0).
        expect title(P, T) gives (duke, king).
        expect role(P, R) gives (ann, guard), (dan, cook).
        given trait(eve, shady). expect not jailed(eve).""",
        f"{society} expect person(P) gives cal, duke. expect heat(cal) = 3.",
    ).passed(4)
    check_tests(project.folder / "test_it.dl")


def test_effects_change_what_was_given(project):
    run_all(
        project,
        JAIL,
        """given jailed(ann). given heat(ann) = 5. given title(duke) = regent for 1 day.
        act pardon(duke, ann). act shove(ann, duke).
        expect not jailed(ann). expect heat(ann) = 10, title(duke, regent).
        given jailed(cal) for 2 days. given debt(2, ann).
        wait 2.
        expect heat(ann) = 5, title(duke, lord), not jailed(_).
        expect debt(E, ann), event(E, shove, _, _, _).
        """,
        """given today(40). given event(7, lend, ann, bob, 1). given debt(7, bob).
        expect debt(E, P) gives (7, bob).
        expect today(D) gives 40. expect not passer_by(ann, _).""",
    ).passed(4)


def test_effects_change_the_relations_that_were_given(project):
    run_all(
        project,
        RELATIONS,
        """given role(ann, cook). given trait(ann, shy). given trait(ann, ill) for 1 day.
        act appoint(bob, ann). act cheer(bob, ann).
        expect role(ann, R) gives regent. expect trait(ann, T) gives ill.
        wait 2. expect role(ann, R) gives cook. expect not trait(ann, _).
        given person(dan). act exile(bob, dan). act exile(bob, ann).
        expect person(P) gives bob. expect not role(ann, _).""",
        """given spouse(ann, bob). given spouse(bob, ann). given link(ann, cal, friend).
        given history(ann, dan, spite, -9, none). given spouse(eve, dan) for 2 days.
        wait 1. expect not did(_, wedding, _).
        expect spouse(bob, ann), spouse(dan, eve), link(ann, cal, friend), valence(ann, dan) = -9.
        act divorce(ann, bob). act snub(ann, cal). act forgive(ann, dan). wait 1.
        expect not (spouse(_, _) or link(_, _, _) or history(_, _, _, _, _)).""",
    ).passed(4)


def test_a_failure_says_which_effects_were_impossible(project):
    steps = """given spouse(ann, bob). act elope(cal, bob). act propose(dan, ann). wait 2.
        expect spouse(dan, ann)."""
    project.test(steps, rules=RELATIONS).failed(
        "effects left out:\n  day 0: starts spouse(cal, bob): bob is already married\n"
        "  day 2: starts spouse(dan, ann): ann is already married"
    )


def test_goods_given_without_their_module_get_a_hint(project):
    rules = "adds(E, stock(P, ale), -1, forever) :- event(E, drink, P, _, _)."
    steps = "given stock(ann, ale) = 3. act drink(ann). expect stock(ann, ale, 2)."
    project.test(steps, rules=rules).failed("add `#include <core/stock>.`")
    project.test(steps, rules=f"#include <core/stock>. {rules}").passed()


@pytest.mark.slow
def test_a_shipped_test_is_not_told_to_add_an_include_that_it_has(project, monkeypatch):
    def fail(step, *_, **__):
        raise Unmet(step.span, "made to fail")

    file = shipped_folder() / "core" / "test_telling.dl"
    assert "given was_secret(" in file.read_text(encoding="utf-8")
    monkeypatch.setattr("folkways.tools.testing.stage.check", fail)
    project.write("pytest.ini", "")  # in place of the settings above that file
    run = project.run("-c", "pytest.ini", str(file))
    run.failed("made to fail")
    assert "add `#include" not in run.output


def test_draws_can_be_forced_at_any_step(project):
    run_all(
        project,
        DICE,
        """given person(ann). given person(bob). expect always(ann), not never(ann).
        force luck. force not fate. expect never(ann), not always(ann).
        force blame = ann. expect blamed(X) gives ann.
        force blame = bob. expect blamed(X) gives bob.""",
        "given jailed(ann). expect always(ann), not never(ann).",
        """given jailed(ann). wait 2. force flight. wait 2.
        expect event(_, escape, Who, _, Day) gives (ann, 3).""",
    ).passed(6)


def test_options_have_weights_and_details_and_a_failure_gives_the_reasons(project):
    rules = """#include <core/scaling>.
        wants(P, steal, Q, 6) with loot = Item, from = Q :- passer_by(P, Q), owns(Q, Item).
        %! they are afraid
        scales_want(P, _, _, 0.5) :- trait(P, timid).
        follows(E, repay, B, A, 2) with amount = N :- event(E, lend, A, B, _), detail(E, amount, N).
    """
    opening = "given passer_by(ann, bob). given owns(bob, ring). given trait(ann, timid)."
    run_all(
        project,
        rules,
        f"""{opening} expect option(P, A, T, W) gives (ann, steal, bob, 3).
        expect option_detail(ann, steal, bob, K, V) gives (loot, ring), (from, bob).""",
        """act lend(ann, bob) with amount = 4. wait 2.
        expect event(E, repay, bob, ann, 2), detail(E, amount, 4).""",
    ).passed(4)
    check_tests(project.folder / "test_it.dl")
    project.test(f"{opening} expect option(ann, steal, bob, 6).", rules=rules).failed(
        "options:\n  ann: steal bob with loot = ring, from = bob: 3", "they are afraid"
    )


def test_new_places_name_people(project):
    rules = """#include <core/triggers>. #include <core/scaling>. #state jailed(person).
        starts(E, jailed(P), 3) :- event(E, raid, _, _, _), suspect(P, _).
        watched(P) :- #held(jailed(P), _, _), tailed(P).
        triggers(riot, P, nobody) :- angry(P).
        scales_want(P, _, _, 2) :- keen(P).
        tag(T) :- jailed(P), T = concat(P, "!").
        sign(T) :- shop(S), T = concat(S, "!").
    """
    steps = """given suspect(ann, arson). given tailed(bob). given angry(cal). given keen(dan).
        given jailed(eve). given shop(bakery). expect person(P) gives ann, bob, cal, dan, eve."""
    project.test(steps, rules=rules).passed()


@pytest.mark.parametrize("society", ["", "wait 0."], ids=["alone", "in a society"])
def test_a_user_s_own_names_stay_theirs(project, society):
    rules = """short(G) :- stock(G, N), N < 2. fires(X) :- triggers(_, X, _).
        starts(lent, march, 40). option(a, b, c, d). force(wind). for(not_much).
    """
    run_all(
        project,
        rules,
        f"""given stock(bread, 1). given triggers(a, rain, b). given for(ever). {society}
        expect short(bread), fires(rain), starts(lent, march, 40), force(wind), for(ever).
        expect option(A, _, _, _) gives a. expect not person(_).""",
        f"{society} expect not short(_).",
        arguments=(),
    ).passed(2)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("force lcuk.", "3:1: unknown draw `lcuk`; did you mean `luck`?"),
        ("force blame.", "`blame` is a `#pick`"),
        ("force luck = ann.", "`luck` is a `#chance`"),
        ("force luck(ann).", "expected `force escape`"),
        ("given jailed(ann, bob).", "is `jailed(person)`"),
        ("given heat(ann) = high.", "argument 2 of `heat` must be a number"),
        ("given jailed(ann) for 0 days.", "from 1 to 36,500"),
        ("given never(ann) for 3 days.", "`never` cannot be given for some days"),
        ("given not trait(ann, shy).", "`given not` ends a row of a `#state`"),
        ("given not jailed(ann) for 3 days.", "takes no days"),
    ],
)
def test_a_fault_is_found_without_running(project, steps, message):
    project.write("norms.dl", f"{DICE} #state heat(person) -> number.")
    project.write("test_it.dl", f'#include "norms.dl".\n#test "a" {{\n{steps} expect today(0). }}')
    with pytest.raises(RuleError) as caught:
        check_tests(project.folder / "test_it.dl")
    assert message in str(caught.value)


COVERED = """\
#include <core/triggers>. #include <core/scaling>.
#state jailed(person).
#table fine/2 from "fines.csv".
starts(founding, jailed(P), 2) :- person(P), trait(P, shady).
ends(E, jailed(_)) :- event(E, amnesty, _, _, _), #chance(1, mercy, E).
triggers(release, P, nobody) with fee = fine(theft) :- #held(jailed(P), _, 0), abs(1) = 1.
scales_want(P, _, _, 0) :- jailed(P), not trait(P, @ann).
wants(P, sing, nobody, 1) :- person(P).
"""


def test_coverage_counts_the_same_whether_or_not_a_file_is_loaded(project):
    def misses(run):
        return {line for line in run.output.splitlines() if line.startswith("norms.dl")}

    project.write("fines.csv", "offence,fine\ntheft,5\n")
    steps = "given trait(bob, shady). given person(cal). wait 2. expect did(bob, release, _)."
    run = project.test(steps, "--rule-coverage", rules=COVERED)
    run.passed()
    assert misses(run) == {
        "norms.dl:5: never fired: ends(E, jailed(_))",
        "norms.dl:5: never rejected anything: #chance(1, mercy, E)",
        "norms.dl:7: never rejected anything: not trait(P, @ann)",
    }, run.output
    total = "of 4 conditions"
    assert "4 of 5 rules" in run.output and total in run.output
    project.write("test_it.dl", '#test "a" { expect today(0). }')
    project.write("setting.toml", "")
    run = project.run("--rule-coverage")
    assert "0 of 5 rules" in run.output and total in run.output
    assert "not measured" not in run.output


CAST = """\
id,name,age,role,traits,parents,spouse,house,knighted
aldric,Aldric Valmont,58,farmer,vengeful,,isolde,valmont,yes
isolde,Isolde Valmont,54,,,,,valmont,
edric,Edric Valmont,30,,loyal,aldric;isolde,,valmont,yes
maud,Maud Harrow,55,,,,,harrow,
"""
COURT = """\
#include <core>.
#state holder(word) -> person.
#state house(person) -> word.
holder(signet, @aldric).
starts(E, holder(signet, To), forever) :- event(E, gift, From, To, _), holder(signet, From).
"""


@pytest.fixture
def court(project):
    village = find_setting("village")
    for name in REQUIRED_FILES[1:]:
        project.write(name, (village / name).read_text(encoding="utf-8"))
    rules = 'rules = ["norms.dl", "knights.dl"]'
    project.write("setting.toml", f'{rules}\ncast = "cast.csv"\nties = "ties.csv"')
    project.write("knights.dl", "#state knighted(person).")
    project.write("cast.csv", CAST)
    project.write("ties.csv", "who,toward,feels\naldric,maud,-45\n")
    return project


def test_the_cast_who_are_named_exist_with_their_sheet(court):
    run_all(
        court,
        COURT,
        """expect holder(signet, P) gives @aldric. expect person(P) gives @aldric, @isolde, @edric.
        expect trait(@aldric, vengeful), role(@aldric, farmer), house(@edric, valmont).
        expect spouse(@isolde, @aldric), parent(@isolde, @edric), kin(@edric, @aldric).
        given age(@aldric, 70). given role(@aldric, monk). given valence(@edric, @aldric) = -5.
        expect age(@aldric, A), role(@aldric, R), valence(@edric, @aldric, V) gives (70, monk, -5).
        expect not holder(signet, aldric).""",
        """expect valence(@aldric, @maud) = -45.
        act gift(@aldric, @maud). expect holder(signet, @maud).""",
        arguments=(),
    ).passed(2)
    check_tests(court.folder / "test_it.dl")


@pytest.mark.parametrize(
    "steps",
    [
        "given trait(@aldrik, shy). expect today(0).",
        "act gift(@aldrik, bob). expect today(0).",
        "expect not holder(signet, @aldrik).",
        "expect holder(signet, P) gives @aldrik.",
    ],
)
def test_a_misspelt_id_is_an_error(court, steps):
    court.write("norms.dl", COURT)
    court.write("test_it.dl", f'#include "norms.dl". #test "a" {{ {steps} }}')
    with pytest.raises(RuleError, match="did you mean `@aldric`"):
        check_tests(court.folder / "test_it.dl")


@pytest.mark.slow
def test_an_invariant_sees_state_and_the_cast(court):
    court.write("norms.dl", COURT)
    invariant = (
        '#invariant "a" {{ people 10. seeds 1. days 2. expect holder(signet, P) gives {}. }}'
    )
    court.write("test_it.dl", invariant.format("@aldric"))
    court.run().passed()
    court.write("test_it.dl", invariant.format("@maud"))
    court.run().failed("missing:\n  P = Maud Harrow")
    court.write("test_it.dl", invariant.format("@mud"))
    court.run().failed("did you mean `@maud`?")


def test_givens_and_effects_write_a_users_state_that_a_module_reads(project):
    rules = """\
#include <core/secrets>.
#state sees(person, person).
secret(E) :- event(E, poison, _, _, _).
ends(E, sees(P, _)) :- event(E, blindfold, _, P, _).
starts(E, sees(P, Q), 2) :- event(E, peep, P, Q, _).
"""
    seen = "given sees(maid, carl). act poison(carl, bob). expect believes(maid, 1, carl)."
    ended = "given sees(maid, carl). act blindfold(carl, maid). expect not sees(maid, _)."
    timed = "act peep(a, b). expect #held(sees(a, b), 1, 2). wait 2. expect not sees(_, _)."
    run_all(project, rules, seen, ended, timed).passed(6)
