"""Words for the test that would catch an edit."""

from folkways.engine.logic.syntax import Call, Clause, Term
from folkways.engine.schema import QUESTIONS, Kind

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
_LASTING = "Add a test that this lasts exactly {} days: look on the last day, and on the next."


def result_of(rule: Clause) -> str:
    """What a test expects when the rule applies."""
    name = rule.head.name
    return "the story" if rule.is_story else _RESULTS.get(name, f"`{name}`")


def for_condition(condition: str, *, nested: bool) -> str:
    if nested:
        return f"Add a test whose outcome turns on {condition} alone, with a case that fails it."
    return f"Add a test in which only {condition} fails, and expect the rule to do nothing."


def for_number(number: Term, inside: Call | None, rule: Clause) -> str:
    """`inside` is the call that has the number as a whole argument, if one does."""
    text = number.span.text
    if inside is None:
        return f"Add a test that expects the exact value which {text} is used to work out."
    place = next(n for n, arg in enumerate(inside.args) if arg is number)
    if inside.name == "#chance" and place == 0:
        return "`force` hides the odds. Add a test that counts how many of many draws come up."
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
