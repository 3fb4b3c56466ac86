"""`folkways experiment`, run as a designer runs it."""

import csv
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from folkways.tools.experiments.fields import fields_of
from folkways.worldgen import generate_world
from folkways.worldgen.setting import Setting, shipped_settings


def means(found, name):
    totals = (row["summaries"][name]["total"] for row in found["variants"])
    return [each and each["mean"] for each in totals]


def sheet(name):
    with open(name, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_grid_of_a_fact_and_a_field(results, belfry):
    before = {path: path.read_bytes() for path in belfry.iterdir()}
    found = results(
        *("--vary", "period=2,5", "--vary", "player.age=20,40", "--count", "toll"),
        *("--measure", "age=age(player, A)"),
    )
    assert means(found, "toll") == [10 / 2, 10 / 2, 10 / 5, 10 / 5]
    assert means(found, "age") == [20, 40, 20, 40]
    assert found["variants"][0]["summaries"]["toll"]["per_year"]["mean"] == 365 / 2
    assert found["variants"][2]["summaries"]["toll"]["difference"]["mean"] == -3
    assert found["comparisons"] == 3 * 2
    assert before == {path: path.read_bytes() for path in belfry.iterdir()}
    assert [path.name for path in Path().iterdir()] == ["belfry"]


@pytest.mark.slow
def test_a_shipped_fact_runs_as_its_replacement_does_and_secrets_count(results, write):
    hide = write("hide.dl", "#include <core/knowledge>.\nsecret(E) :- event(E, chat, _, _, _).")
    busy = write("busy.dl", "#replace daily_initiative/1.\ndaily_initiative(0.9).")
    arguments = "--vary", "daily_initiative=0,0.9", "--count", "chat", "--rules", hide
    found = results(*arguments, setting="village", seeds="4")
    world = generate_world("village", 5, 4, mods=[hide, busy])
    events = [event for _ in range(10) for event in world.tick().events]
    chats = Counter(world.view.is_secret(each.id) for each in events if each.action == "chat")
    assert means(found, "chat") == [0, chats[True]] and chats[True] > 0


@pytest.mark.parametrize(
    ("more", "varied", "goal", "expected"),
    [
        ("", "chance=.25,1", "chance(C)", [0.25, 1]),
        ("", "chance=0.0000001,-2", "chance(C)", [1e-7, -2]),
        ("", 'motto="x, \\"y\\"",z) % w', 'motto("z) % w")', [0, 1]),
        ("period(\n5).", "period=7", "period(N)", [7]),
        ("share(1 / 3).", "share=0.5", "share(N)", [0.5]),
        ('#table fee/1 from "fee.csv".', "fee=3,4.5", "fee(N)", [3, 4.5]),
        (
            "#state born_with(number).\nstarts(founding, born_with(N), forever) :- period(N).",
            "period=9",
            "born_with(N)",
            [9],
        ),
        ("friends(1).", "friends/1=4", "friends(N)", [4]),
        ("", "setting.toml:player.name=Zoë,7", 'name(player, "7")', [0, 1]),
        ("", "first_year=100", "Y = born(player) + age(player)", [100]),
        ("", 'rules=["norms.dl"],["norms.dl","more.dl"]', "colour(C)", [2, 3]),
    ],
)
def test_what_can_be_varied(results, write, belfry, more, varied, goal, expected):
    write("belfry/norms.dl", "\ufeff" + (belfry / "norms.dl").read_text() + more + "\r\n")
    write("belfry/fee.csv", "fee\r\n2\r\n")
    write("belfry/more.dl", "colour(green).")
    found = results("--vary", varied, "--measure", f"it={goal}", seeds="1", days=0)
    assert means(found, "it") == expected


@pytest.mark.parametrize("folder", shipped_settings().values(), ids=lambda each: each.name)
def test_changing_a_field_leaves_the_rest_of_its_file(folder):
    files = Setting.read(folder).files
    for field in {each.file: each for each in fields_of(files) if len(each.keys) == 1}.values():
        changed = field.set_in(files[field.file], 'a "\x7f\n')
        wanted = tomllib.loads(files[field.file].text) | {field.name: 'a "\x7f\n'}
        assert tomllib.loads(changed.text) == wanted


def test_a_measure_counts_answers_or_takes_a_number(results):
    goals = {
        "person(P)": 5 + 1,
        "N = #count { P : person(P) }": 5 + 1,
        "today(D)": 10,
        "today(D), period(N), Share = N / D": 0.5,
        "today(D), period(N)": 1,
        "event(E, toll, _, _, 10)": 1,
        "period(4)": 0,
        "period(N), N > 5": None,
    }
    found = results(*(f"--measure=m{n}={goal}" for n, goal in enumerate(goals)), seeds="1")
    assert list(found["variants"][0]["runs"][0]["values"].values()) == list(goals.values())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("--vary=perod=1,2", 1, "did you mean `period`?"),
        ("--vary=life.lifspan=60", 1, "did you mean `life.lifespan`?"),
        ("--vary=lifespan=60", 1, "did you mean `life.lifespan`?"),
        ("--vary=colour=red", 1, "has 2 rows"),
        ("--vary=tolls_today=1", 1, "it has a rule at"),
        ("--vary=period=soon", 1, "holds a number"),
        ("--vary=friends=2,99", 1, "with friends=99: setting.toml: friends:"),
        ("--vary=period=1 --vary=period/1=2", 1, "varied twice"),
        ("--vary=period=1,,2", 2, "a value is missing"),
        ("--count=crow+tol", 1, "did you mean `toll`?"),
        ("--measure=n=perod(N)", 1, "did you mean `period/1`?"),
        ("--measure=n=age(_,A)", 1, "needs one number"),
        ("--measure=toll=period(N)", 1, "rename one"),
        ("--measure=period(N)", 2, 'first, as in "my_measure=period(N)"'),
        ("--measure=period(N),N>=2", 2, "put a name"),
        ("--measure=n=", 2, "is not like"),
        ("--measure=n=period", 1, "--measure n=period: `period/1` takes 1 argument"),
        ("--measure=n=period", 1, "write it like `period(X1)`"),
        ("--vary=period=1..5", 2, "with commas, as in period=1,5"),
        ("--vary=friends=0,2-4", 2, "with commas"),
        ("--seeds=5-1", 2, "is not like"),
        ("--seeds=1-99999999999999", 2, "the limit is"),
        ("--target=tol=1..2 --dial=period=1..9", 1, "did you mean `toll`?"),
        ("--target=toll=1..2 --dial=motto=1..9", 1, "does not hold a number"),
        ("--target=toll=1..2", 2, "a target and a dial"),
        ("--target=toll=1..2 --dial=period=1..9 --fresh-seeds=2-9", 2, "also among"),
        ("--csv=belfry/norms.dl", 1, "would overwrite"),
        ("--plot=a.bmp", 1, "must end in"),
    ],
)
def test_a_slip_is_refused_before_anything_runs(experiment, arguments, code, message):
    done = experiment("--count=toll", "-o", "record", *arguments.split())
    assert (done.code, done.out) == (code, "") and message in " ".join(done.err.split())
    assert not Path("record").exists()


def test_the_words_for_a_difference(experiment):
    out = experiment("--vary=chance=0.1,0.1,0.2,0.9", "--count=crow", seeds="1-6").out
    assert "chance=0.1: no change in any of 6 seeds" in out
    assert "Only noise" in out.partition("chance=0.2:")[2].splitlines()[0]
    assert "A real rise" in out.partition("chance=0.9:")[2]
    alone = experiment("--vary=chance=0.1,0.9", "--count=crow", seeds="1").out
    assert "could be luck" in alone and "One seed cannot" in alone and "real" not in alone


def test_a_fault_loses_only_its_own_run(experiment, write):
    late = "triggers(toll, M, nobody) :- today(3), period(2), motto(M)."
    mod = write("late.dl", f"#include <core/triggers>.\n{late}")
    done = experiment("--vary=period=2,5,10", "--count=toll", "--rules", mod, "--csv=runs.csv")
    assert done.code == 1 and "seeds 1-2 with period=2\n  on day 3: late.dl:2" in done.err
    assert "Against period=5" in done.out
    assert [row["count_toll"] for row in sheet("runs.csv")] == ["", "", "2", "2", "1", "1"]


@pytest.mark.slow
def test_files_keep_text_as_text(experiment):
    files = "--csv=runs.csv", "--means-csv=means.csv", "--plot=plot.svg"
    varied = '--vary=motto="=1+1","007",blé,"$x^$","may 1"', "--vary=period=-5"
    assert experiment(*varied, "--measure=@n=period(N)", *files, seeds="1").code == 0
    runs = sheet("runs.csv")
    assert [row["dial_motto"] for row in runs] == ["'=1+1", "'007", "blé", "'$x^$", "'may 1"]
    assert {row["dial_period"] for row in runs} == {row["measure_@n"] for row in runs} == {"-5"}
    assert {(row["quantity"], row["mean"]) for row in sheet("means.csv")} == {
        ("measure_@n", "-5.0")
    }
    assert ">$x^$</text>" in Path("plot.svg").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_count_that_is_always_zero_has_no_negative_axis(experiment):
    assert experiment("--vary=chance=0", "--count=crow", "--plot=plot.svg", "-j", 1).code == 0
    plot = Path("plot.svg").read_text(encoding="utf-8")
    assert ">0.0</text>" in plot and ">\N{MINUS SIGN}" not in plot


def test_a_whole_falling_dial_is_found_and_confirmed_on_other_seeds(results):
    found = results("--target=toll=100..120", "--dial=period=2..9", "--csv=runs.csv")
    stages = {(row["stage"], int(row["seed"]) > 2) for row in sheet("runs.csv")}
    assert stages == {("search", False), ("fresh", True)}
    assert (found["target"]["finding"], found["target"]["value"]) == ("confirmed", 3)  # 3 in 10
    assert [run["seed"] for run in found["variants"][-1]["runs"]] == [3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("target", "dial", "code", "message"),
    [
        ("toll=400..500", "period=2..9", 1, "Out of reach"),
        ("toll=120..170", "period=2..5", 1, "jumps over the target between 2 and 3"),
        ("c=0.6..0.8", "chance=0..1", 0, "Confirmed: chance=0.7 gives 0.7"),
        ("crow=91..92", "chance=0.5..0.5", 1, "Not confirmed"),
    ],
)
def test_a_search_says_how_it_ended(experiment, target, dial, code, message):
    done = experiment("--measure=c=chance(C)", "--target", target, "--dial", dial)
    assert done.code == code and message in done.out
