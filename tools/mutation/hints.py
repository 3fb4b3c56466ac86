"""Words for the test that would catch an edit."""

from folkways.engine.logic.link import VERBS
from folkways.engine.logic.syntax import Call, Clause, Comparison, Term, Var
from folkways.engine.schema import PRIMITIVES, QUESTIONS, Kind

_RESULTS = {
    "reacts": "the reaction",
    "buff": "the first impression",
    "wants": "the `option`",
    "prevents": "the refusal",
    "follows": "the follow-up",
    "triggers": "the event",
    "meets": "the link",
    "pays": "the payment",
    "dies": "the death",
    "notable": "the entry",
    "starts": "the new row",
    "ends": "the row's ending",
    "adds": "the addition",
}
_ODDS = (
    "`force` hides the odds. Add a test that counts how many of 1,000 draws come up: "
    'see "Testing the odds" in the manual (docs/mutation.md).'
)
_LASTING = "Add a test that this lasts exactly {} days: look on the last day, and on the next."


def result_of(rule: Clause) -> str:
    """What a test expects when the rule applies."""
    name = rule.head.name
    return "the story" if rule.is_story else _RESULTS.get(name, f"`{name}`")


def for_condition(condition: str, *, nested: bool) -> str:
    if nested:
        return f"Add a test whose outcome turns on {condition} alone, with a case that fails it."
    return f"Add a test in which only {condition} fails, and expect the rule to do nothing."


def for_two_being_the_same(condition: object, rule: Clause) -> str:
    """More to say of a dropped `A != B`, which it may be that no scene can make fail."""
    match condition:
        case Comparison("!=", Var(), Var()):
            name = rule.head.name
            has_event = any(isinstance(each, Call) and each.name == "event" for each in rule.body)
            if has_event and name not in VERBS and not rule.is_story:
                return (
                    " If no `act` can make the two the same, use `given event(...)` and "
                    f"`expect not {name}(...)`, or mark the edit as equivalent."
                )
            return " If the two can never be the same, mark the edit as equivalent."
    return ""


def for_swap(pair: str, call: Call, rule: Clause) -> str:
    hint = f"Add a test that tells {pair} apart, so that `{call.name}` fits only one way."
    is_one_way = call.name in (*_RESULTS, *PRIMITIVES) and call.name != "link"
    if is_one_way or not rule.body:
        return hint
    return f"{hint} If it always holds both ways round, mark the edit as equivalent."


def for_fact(fact: Call, reader: Clause | None) -> str:
    """`reader` is a rule in the same file that has the fact's predicate as a condition."""
    if fact.name in VERBS:
        return f"Add a test that expects {_RESULTS[fact.name]}."
    asked = f"`expect {' '.join(fact.span.text.split())}.`"
    if reader is None:
        return f"Add a test of a rule that reads `{fact.name}` and needs this row. Or add {asked}"
    rule = f"The rule for `{reader.head.name}` on line {reader.span.line}"
    return f"{rule} reads it: add a test whose outcome there needs this row. Or add {asked}"


def for_number(number: Term, inside: Call | None, rule: Clause) -> str:
    """`inside` is the call that has the number as a whole argument, if one does."""
    text = number.span.text
    if inside is None:
        return f"Add a test that expects the exact value which {text} is used to work out."
    place = next(n for n, arg in enumerate(inside.args) if arg is number)
    if inside.name == "#chance" and place == 0:
        return _ODDS
    if inside is rule.head and _is_days(inside, place):
        return _LASTING.format(text)
    if inside is rule.head:
        return f"Add a test that depends on this being exactly {text}."
    return f"Add a test in which `{inside.name}` has exactly {text} here, and that matters."


def _is_days(head: Call, place: int) -> bool:
    if head.name in ("starts", "adds"):
        return place == len(head.args) - 1
    question = QUESTIONS.get(head.name)
    return question is not None and question.kinds[place : place + 1] == (Kind.DAYS,)
