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

_PROSE = "In the chronicle's prose"
DATE = _phrase("date", "day {day}", f"{_PROSE}: every `$date`, `$first` and `$last`.")
SENTENCE = _phrase("sentence", "{words}.", f"{_PROSE}: how each sentence ends. It gets a capital.")
DATED = _phrase("dated", "{date}: {event}", f"{_PROSE}: an entry. `$event` is a whole clause.")
LIST_MORE = _phrase("list-more", "{names}, {name}", f"{_PROSE}: the middle of a list of people.")
LIST_LAST = _phrase("list-last", "{names} and {name}", f"{_PROSE}: the end of a list of people.")
AGAIN = _phrase(
    "again",
    "it happened {count} more times, the last on {date}",
    f"{_PROSE}: after an entry that stands for others like it.",
    one="it happened again on {date}",
)
LEFT_OUT = _phrase(
    "left-out",
    "{count} lesser events are left out",
    f"{_PROSE}: ends the news, or a long life.",
    one="one lesser event is left out",
)

_NEWS = "In the news"
NEWS = _phrase("news", "news from {first} to {last}", f"{_NEWS}: its title.")
NEWS_OF_DAY = _phrase("news-of-day", "news of {date}", f"{_NEWS}: its title.")
NO_NEWS = _phrase("news-none", "there is nothing to tell", f"{_NEWS}, or a life: with no entries.")
STORIES = _phrase("news-stories", "the talk of the town", f"{_NEWS}: the heading of its stories.")
MORE_STORIES = _phrase(
    "news-more-stories",
    "{count} more stories are left out",
    f"{_NEWS}: ends its stories.",
    one="one more story is left out",
)

_LIFE = "In a person's life"
LIFE = _phrase("life", "the life of {person}", f"{_LIFE}: its title.")
DATED_AGED = _phrase("life-dated", "{date}, aged {age}: {event}", f"{_LIFE}: an entry.")
BORN_BEFORE = _phrase(
    "life-born-before", "{person} was born {years} years before our story begins", f"{_LIFE}."
)
BORN_JUST_BEFORE = _phrase(
    "life-born-just-before", "{person} was born shortly before our story begins", f"{_LIFE}."
)
BORN = _phrase("life-born", "{person} was born on {date}", f"{_LIFE}.")
CHILD_OF = _phrase("life-parents", "{person:they} {person:was} the child of {parents}", f"{_LIFE}.")
MARRIED = _phrase("life-married", "{person:they} married {spouse}", f"{_LIFE}.")
MARRIED_AGAIN = _phrase("life-married-again", "{person:they} later married {spouse}", f"{_LIFE}.")
PARENT_OF = _phrase(
    "life-children", "{person:they} {person:was} the parent of {children}", f"{_LIFE}."
)
DIED = _phrase("life-died", "{person} died", f"{_LIFE}: the `$event` of a death with no entry.")
DIED_BEFORE = _phrase(
    "life-died-before", "{person:they} died before our story begins, aged {age}", f"{_LIFE}."
)
CAUSE_OF_DEATH = _phrase(
    "life-cause-of-death", "the cause of death: {event}", f"{_LIFE}: follows the death."
)
_LOSS = f"{_LIFE}: the death of a close relative. `$event` is the clause that tells of it."
WIDOWED = _phrase("life-widowed", "{person:given} was widowed when {event}", _LOSS)
LOST_CHILD = _phrase("life-lost-child", "{person:given} lost a child when {event}", _LOSS)
LOST_PARENT = _phrase("life-lost-parent", "{person:given} lost a parent when {event}", _LOSS)
LOST_BEFORE = _phrase(
    "life-lost-before",
    "{person:they} lost {relatives} before our story begins",
    f"{_LIFE}: the spouses and children whom they had outlived by then.",
)
AWAY = _phrase("life-away", "{person} has been away from town since {date}", f"{_LIFE}.")
AFTER_DEATH = _phrase("life-after", "after {person:their} death", f"{_LIFE}: a heading.")

_CHAIN = "In what led to an entry"
CHAIN = _phrase("chain", "how it came about", f"{_CHAIN}: the title.")
BEGAN = _phrase("chain-began", "it began on {date}, when {event}", f"{_CHAIN}: the first step.")
BECAUSE = _phrase(
    "chain-because",
    "because of that, on {date}, {event} {|} as a result, on {date}, {event}",
    f"{_CHAIN}: a step that came of the one before.",
)
THEN = _phrase(
    "chain-then", "then, on {date}, {event}", f"{_CHAIN}: a step that came of an earlier one."
)
BESIDES = _phrase(
    "chain-besides", "besides that, on {date}, {event}", f"{_CHAIN}: a step with no known cause."
)
AND_SO = _phrase("chain-end", "and so, on {date}, {event}", f"{_CHAIN}: the entry itself.")
BACKGROUND = _phrase(
    "chain-background",
    "in the background, on {date}, {event}",
    f"{_CHAIN}: after the entry, a cause that only set the scene.",
)
ON_DAY = _phrase("chain-alone", "on {date}, {event}", f"{_CHAIN}: an entry that began it all.")
NO_CAUSE = _phrase("chain-none", "nothing is known of what led to it", f"{_CHAIN}.")
STEPS_BETWEEN = _phrase(
    "chain-between",
    "one thing led to another, through {count} more events",
    f"{_CHAIN}: stands for the middle of a long chain.",
    one="one thing led to another",
)
OTHER_CAUSES = _phrase(
    "chain-others",
    "{count} other events played a part",
    f"{_CHAIN}: the last line.",
    one="one other event played a part",
)
