"""The engine's own phrases: all that it says to a player which no rule wrote.

Each is written as a rule's sentence is, and is used through `Voice.say`. Its id names it in
translations, so it can never change.
"""

from dataclasses import dataclass

from folkways.engine.text.templates import Template, parse, renumbered


@dataclass(frozen=True, slots=True)
class Phrase:
    id: str
    template: Template
    names: tuple[str, ...]
    one: Template | None
    """What is said instead when the first variable is 1."""
    note: str
    """For translators: where it appears."""


PHRASES: dict[str, Phrase] = {}


def _phrase(id: str, text: str, note: str, one: str | None = None) -> Phrase:
    template, names = parse(text)
    singular = None
    if one is not None:
        singular, own = parse(one)
        singular = renumbered(singular, [names.index(name) for name in own])
    PHRASES[id] = Phrase(id, template, names, singular, note)
    return PHRASES[id]


FOR_DAYS = _phrase(
    "for-days", "for another {days} days", "How long a feeling will last.", one="for one more day"
)
WEIGHED = _phrase("weighed", "{amount}: {reason}", "A part of an opinion or a want, such as -20.")
SCALED = _phrase("scaled", "x{factor}: {reason}", "What multiplies a feeling or a want.")
CANNOT = _phrase("cannot", "cannot {action}: {reason}", "An act that the rules prevent.")
PREVENTED = _phrase("prevented", "the rules prevent it", "The reason, where the rule gives none.")
SOMEONE = _phrase("someone", "someone", "A person who is not known.")

_TIP = "In a tooltip"
NEEDS = _phrase("needs", "Needs: {what}", f"{_TIP}: what is lacking.")
BLOCKED = _phrase("blocked", "Blocked: {what}", f"{_TIP}: what stands in the way.")
OR_ELSE = _phrase("or-else", "or {what}", f"{_TIP}: something else that would do.")
LUCK = _phrase("luck", "luck", f"{_TIP}: what is lacking when a draw fails.")
ANY = _phrase("any", "any", f"{_TIP}: a value that does not matter.")
SOME = _phrase("some", "some {thing}", f"{_TIP}: a value that is not known, such as a good.")
FALLS_SHORT = _phrase("falls-short", "{found}, needs {wanted}", f"{_TIP}: a failed comparison.")
THING_IS = _phrase("thing-is", "{thing} is {value}", f"{_TIP}: what was compared.")
IT_IS = _phrase("it-is", "it is {value}", f"{_TIP}: a result that has no name.")
HAS = _phrase("has", "has {value}", f"{_TIP}: an amount that has no name.")
OTHER_THAN = _phrase("other-than", "someone other than {person}", f"{_TIP}: what is lacking.")
COMPARISONS = {
    op: _phrase(id, f"{words} {{value}}", f"{_TIP}: what a comparison needs.")
    for op, id, words in (
        ("<", "less-than", "less than"),
        ("<=", "at-most", "at most"),
        (">", "more-than", "more than"),
        (">=", "at-least", "at least"),
        ("!=", "anything-but", "anything but"),
    )
}

_ORDER = "What became of an order in the market."
ORDER_FILLED = {
    "bid": _phrase("order-bought", "bought {filled} of {wanted} {good}", _ORDER),
    "ask": _phrase("order-sold", "sold {filled} of {wanted} {good}", _ORDER),
}
ORDER_AT = _phrase("order-at", "{outcome} at {price}", _ORDER)
ORDER_SHORT = _phrase("order-short", "{outcome}: {reason}", _ORDER)
_UNFILLED = "Why an order was not filled. An ask offers to sell, and a bid to buy."
ORDER_REASONS = {
    reason: _phrase(f"order-{reason}", text, _UNFILLED)
    for reason, text in {
        "barred": "barred from trading it",
        "cash": "not enough cash to cover the bid",
        "stock": "not enough in stock",
        "cap": "the price is capped below the limit",
        "rules-asks": "the rules shut out {count} of the asks within the limit",
        "rules-bids": "the rules shut out {count} of the bids within the limit",
        "price-asks": "the limit was {limit}, and the best ask {best}",
        "price-bids": "the limit was {limit}, and the best bid {best}",
        "outbid-asks": "the asks within the limit of {limit} ran out",
        "outbid-bids": "the bids within the limit of {limit} ran out",
        "no_offers-asks": "there were no asks",
        "no_offers-bids": "there were no bids",
    }.items()
}
ORDER_CLEARED = _phrase(
    "order-cleared",
    "`{rule}` stood between {owner} and {other} in that round, and no longer does",
    "An obstacle to an order that has since gone.",
)

_MENU = "What a patron of the tavern made of an item on the menu."
ORDERED = _phrase("patron-ordered", "ordered {quantity} {item}: desire {desire}, {limit}", _MENU)
SKIPPED = _phrase("patron-skipped", "skipped the {item}: {reason}", _MENU)
NO_MENU = _phrase("patron-no-menu", "nothing is on the menu", "A patron's decision.")
ORDERED_LIMITS = {
    limit: _phrase(f"patron-ordered-{limit}", text, "Why a patron ordered no more.")
    for limit, text in {
        "demand": "all they want at the price",
        "thirst": "enough for their thirst",
        "budget": "all they can afford",
        "stock": "all that is left",
    }.items()
}
SKIPPED_REASONS = {
    reason: _phrase(f"patron-skipped-{reason}", text, "Why a patron skipped an item.")
    for reason, text in {
        "desire": "desire {desire}, needs {needed}",
        "barely": "desire {desire}, needs over {needed}",
        "demand": "wants less than one at {price}",
        "thirst": "no thirst left",
        "budget": "costs {price}, has {budget}",
        "stock": "sold out",
    }.items()
}
