"""Row classes, and type parameters as a running program sees them."""

import inspect
from dataclasses import dataclass, field, make_dataclass
from typing import NamedTuple

import pytest

from folkways import engine
from folkways.engine import InputError, Rulebook, RuleError
from folkways.engine.acts import effects
from folkways.worldgen import create_society

RULES = "owes(ann, bob, 3). owes(ann, cy, 5). owes(bob, cy, 8)."
GOAL = "owes(Who, ToWhom, Sum)"


class Debt(NamedTuple):
    sum: int
    to_whom: str


class LongDebt(Debt):
    def __new__(cls, sum, to_whom):
        return super().__new__(cls, sum * 2, to_whom)


@dataclass(slots=True)
class Bill:
    Sum: int
    ToWhom: str
    paid: bool = field(default=False, init=False)


@dataclass(kw_only=True)
class Note:
    sum: int
    to_whom: str


@pytest.mark.parametrize("backend", ["compiled", "pydatalog"])
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (Debt, Debt(8, "cy")),
        (LongDebt, LongDebt(8, "cy")),
        (Bill, Bill(8, "cy")),
        (Note, Note(sum=8, to_whom="cy")),
    ],
)
def test_rows_are_of_the_class_and_follow_a_reload(backend, row, expected):
    book = Rulebook.from_text(RULES, backend=backend)
    debts = book.prepare(GOAL, given=["Who"], row=row)
    assert debts(Who="bob") == [expected] and type(debts(Who="bob")[0]) is row
    assert len(debts(Who="ann")) == 2 and debts(Who="cy") == []
    book.reload(source="owes(cy, cy, 8).")
    assert debts(Who="cy") == [expected]


def test_a_society_prepares_with_a_row_class():
    society = create_society()
    society.act("assault", "carl", "bob")
    row = make_dataclass("Grudge", ["toward", "who"])
    assert society.rules.prepare("resents(Who, Toward)", row=row)() == [row("carl", "bob")]


@pytest.mark.parametrize(
    ("goal", "fields", "message"),
    [
        (GOAL, "summ to_whom", r"(?s)`Row.summ` is not a variable.*did you mean `Sum`"),
        (GOAL, "sum", "`Row` has no field for `ToWhom`"),
        (GOAL, "who sum to_whom", "`Row.who` is given"),
        (GOAL, "sum Sum to_whom", "are both `Sum`"),
        ("owes(Who, Ab, AB)", "ab", "could be `Ab` or `AB`"),
    ],
)
def test_fields_must_be_the_free_variables(goal, fields, message):
    with pytest.raises(RuleError, match=message):
        Rulebook.from_text(RULES).prepare(goal, ["Who"], row=make_dataclass("Row", fields.split()))


@pytest.mark.parametrize("row", [Debt(1, "a"), dict, tuple, "Debt", print])
def test_a_row_class_is_a_class_with_fields(row):
    with pytest.raises(InputError, match="row= takes"):
        Rulebook.from_text(RULES).prepare(GOAL, row=row)


@pytest.mark.parametrize(
    "name",
    [
        "Society",
        "Day",
        "Outcome",
        "Event",
        "Reaction",
        "Opinion",
        "Option",
        "ChronicleEntry",
        "Story",
        "Die",
    ],
)
def test_an_annotation_can_be_evaluated(name):
    assert getattr(engine, name)[str].__args__ == (str,)


def test_values_have_no_dict():
    society = create_society()
    outcome = society.act("kill", "carl", "bob")
    values = [outcome, outcome.event, *outcome.effects, society.tick(), society.opinion("a", "b")]
    assert [each for each in values if hasattr(each, "__dict__")] == []


def test_the_type_of_an_outcomes_effects_names_every_kind():
    named = inspect.getsource(effects).partition("SomeEffect: ")[2].replace("[P_co]", "").split()
    assert {each.__name__ for each in engine.Effect.__subclasses__()} <= set(named)
