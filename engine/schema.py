"""Every standard primitive and every question that the engine asks, each described once.

The engine, the standing queries, `check`, rule tests and the manual's reference all read it here.
"""

import re
from dataclasses import dataclass
from enum import Enum

from folkways.engine.amounts import LARGEST

NOBODY = "nobody"
"""How rules see the target of an event that has none."""
NO_EVENT = "none"
"""How rules see the event of something that came of none."""
IDLE = "nothing"
"""The want of doing nothing."""
ANNOUNCED = frozenset({"birth", "wedding", "arrival", "death"})
"""The actions by which a town announces what has already happened."""
MAX_DAYS = 10_000_000


class Kind(Enum):
    """All the values of one sort."""

    PERSON = "person"
    EVENT = "event"
    ACTION = "action"
    TRAIT = "trait"
    ROLE = "role"
    GOOD = "good"
    BACKGROUND = "background"
    NAME = "name"
    NUMBER = "number"
    DAYS = "days"
    TEXT = "text"
    ANYTHING = "anything"


@dataclass(frozen=True, slots=True)
class Argument:
    """A `given` one must be known before asking. A number lies from `least` to `most`."""

    name: str
    kind: Kind
    given: bool
    least: float
    most: float


@dataclass(frozen=True, slots=True)
class Dependency:
    """A topic of `state/changes.py` under which a primitive's rows change.

    `places` has, for each part of that topic's keys, the argument that equals it, or None.
    """

    topic: str
    places: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Signature:
    name: str
    arguments: tuple[Argument, ...]
    meaning: str
    changed_by: tuple[Dependency, ...] | None = None
    """For a primitive. None if it can change unrecorded, and so must always be asked afresh."""
    of_everyone: bool = False
    """For a question: whether the engine asks it of each person in turn."""
    introduces_people: bool = False
    """For a question: whether a rule test takes the names in it for people, as in a primitive.

    Setting it on a released question would change who exists in users' tests.
    """
    module: str | None = None
    """The shipped file that opens it. In a file that does not include that, the name is free."""
    minds: tuple[int, ...] = ()
    """For a question: the arguments that name those by whose beliefs it is answered."""
    symmetric: bool = False
    """For a primitive: whether it always holds with its first two arguments swapped as well."""

    @property
    def arity(self) -> int:
        return len(self.arguments)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(each.kind for each in self.arguments)

    @property
    def given(self) -> tuple[int, ...]:
        return tuple(place for place, each in enumerate(self.arguments) if each.given)

    @property
    def marks(self) -> str:
        """The least that must be given, such as "+-"."""
        return "".join("+" if each.given else "-" for each in self.arguments)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(each.name for each in self.arguments)})"


_CALL = re.compile(r"(\w+)\((.*?)\)")
_ARGUMENT = re.compile(r"(\+?)(\w+): (\w+)(?: (\d+(?:\.\d+)?)\.\.(\d*))?")


def _entry(
    head: str,
    meaning: str,
    *,
    changed_by: str | None = None,
    of_everyone: bool = False,
    introduces_people: bool = False,
    module: str | None = None,
    minds: str = "",
    symmetric: bool = False,
) -> Signature:
    """Reads an entry below. In `head`, `+` marks a given argument, and `0..100` a number's range.

    `changed_by` lists topics, each with the arguments that make up its keys.
    """
    name, _, written = head.partition("(")
    arguments = tuple(
        Argument(label, Kind(kind), bool(given), _bound(least or -LARGEST), int(most or LARGEST))
        for given, label, kind, least, most in _ARGUMENT.findall(written)
    )
    places = {"_": None} | {each.name: place for place, each in enumerate(arguments)}
    dependencies = tuple(
        Dependency(topic, tuple(places[part] for part in re.findall(r"\w+", parts)))
        for topic, parts in _CALL.findall(changed_by or "")
    )
    followed = None if changed_by is None else dependencies
    believers = tuple(place for place, each in enumerate(arguments) if each.name in minds.split())
    return Signature(
        name,
        arguments,
        meaning,
        followed,
        of_everyone,
        introduces_people,
        module,
        believers,
        symmetric,
    )


def _bound(written: str | int) -> float:
    return float(written) if "." in str(written) else int(written)


def _by_name(*entries: Signature) -> dict[str, Signature]:
    return {each.name: each for each in entries}


PRIMITIVES = _by_name(
    _entry("person(P: person)", "P is alive, and in town.", changed_by="person(P)"),
    _entry(
        "player(P: person)",
        "P is a player, who never acts or dies unless the game says so.",
        changed_by="person(P)",
    ),
    _entry(
        "name(P: person, Name: name)",
        'P\'s full name, such as `"Rosa Marino"`.',
        changed_by="person(P)",
    ),
    _entry(
        "born(P: person, Year: number)",
        "The year of P's birth, in the setting's calendar.",
        changed_by="person(P)",
    ),
    _entry(
        "died(P: person, Day: number)",
        "P died on that day. Play starts on day 0, so an ancestor's day is negative.",
        changed_by="person(P)",
    ),
    _entry(
        "left_town(P: person, Day: number)",
        "P left alive on that day, and has not come back.",
        changed_by="person(P)",
        module="<core/departures>",
    ),
    _entry(
        "out_of_focus(P: person)",
        "P takes fewer turns, because the game's focus is elsewhere.",
        changed_by="person(P) focus()",
        module="<core/focus>",
    ),
    _entry(
        "age(P: person, Years: number)",
        "Whole years, now or at death.",
        changed_by="person(P), day()",
    ),
    _entry(
        "gender(P: person, Gender: text)",
        "`female` or `male`, or what a hand-written character was given.",
        changed_by="person(P)",
    ),
    _entry(
        "background(P: person, Background: background)",
        "Which of the setting's communities P comes from.",
        changed_by="person(P)",
    ),
    _entry("trait(P: person, Trait: trait)", "One of P's traits.", changed_by="person(P)"),
    _entry(
        "role(P: person, Role: role)",
        "P's trade or post. Children, the retired and the dead have none.",
        changed_by="role(P), person(P)",
    ),
    _entry(
        "parent(Parent: person, Child: person)",
        "A parent and their child. It also holds of the dead.",
        changed_by="parent(Parent, Child)",
    ),
    _entry(
        "spouse(A: person, B: person)",
        "A is married to B. It holds both ways round, and also of the dead.",
        changed_by="spouse(A, B)",
        symmetric=True,
    ),
    _entry(
        "knows(A: person, B: person)", "A has met or heard of B.", changed_by="relationship(A, B)"
    ),
    _entry(
        "link(A: person, B: person, Type: text)",
        "A is B's sibling, friend, employer... Hearing of someone makes no link.",
        changed_by="link(A, B, Type)",
    ),
    _entry(
        "valence(A: person, B: person, V: number)",
        "How A feels towards B: the sum of A's history with B. It has no row if A has never heard "
        "of B: see `regard`.",
        changed_by="relationship(A, B)",
    ),
    _entry(
        "history(A: person, B: person, Norm: text, Delta: number, Event: event)",
        "One reason for A's feeling towards B: the norm, its amount and its event. A buff's event "
        "is `none`.",
        changed_by="relationship(A, B)",
    ),
    _entry(
        "favours(A: person, B: person, N: number)",
        "A owes B this many favours, perhaps 0.",
        changed_by="relationship(A, B)",
    ),
    _entry(
        "encounter(+P: person, Q: person)",
        "P runs into Q today. Each day, one Q is drawn from the people whom P knows of.",
        changed_by="day(), relationship(P, _), person(_)",
    ),
    _entry(
        "passer_by(+P: person, Q: person)",
        "P passes Q in the street today. Each day, one Q is drawn from the whole town.",
        changed_by="day(), person(_)",
    ),
    _entry(
        "event(E: event, Action: action, Actor: person, Target: person, Day: number)",
        "Something happened, and E is its number. If it had no target, Target is `nobody`.",
        changed_by="event(E, Action, Actor, Target)",
    ),
    _entry(
        "detail(E: event, Key: text, Value: anything)",
        "A named extra on an event, such as its `amount`. A follow-up also has `cause`, `origin` "
        "and `hop`.",
        changed_by="event(E, _, _, _)",
    ),
    _entry(
        "did(Actor: person, Action: action, Target: person)",
        "Actor did this to Target, in an event that the town still keeps.",
        changed_by="event(_, Action, Actor, Target)",
    ),
    _entry(
        "was_secret(E: event)",
        "E was a secret when it happened, and the town still keeps it.",
        changed_by="event(E, _, _, _)",
        module="<core/knowledge>",
    ),
    _entry(
        "chronicle(E: event, Action: action, Actor: person, Target: person, Day: number)",
        "As `event`, for the entries of the chronicle, however old.",
        changed_by="chronicle(E, Action, Actor, Target), event(E, Action, Actor, Target)",
        module="<core/chronicle>",
    ),
    _entry(
        "chronicle_detail(E: event, Key: text, Value: anything)",
        "A detail of a chronicle entry, if its value is a person, a number or a word.",
        changed_by="chronicle(E, _, _, _), event(E, _, _, _)",
        module="<core/chronicle>",
    ),
    _entry(
        "led_to(Earlier: event, Later: event)",
        "One chronicle entry is a cause of another, directly or through other entries.",
        changed_by="chronicle(_, _, _, _), event(_, _, _, _)",
        module="<core/chronicle>",
    ),
    _entry(
        "story(Kind: text, E: event)",
        "The entry E is part of a story of that kind that the chronicle still keeps.",
        changed_by="chronicle(_, _, _, _), event(_, _, _, _)",
        module="<core/chronicle>",
    ),
    _entry("today(Day: number)", "Today's number. Play starts on day 0.", changed_by="day()"),
    _entry("good(Good: good)", "A good of the setting's economy.", changed_by=""),
    _entry("price(Good: good, P: number)", "The good's going price in the market."),
    _entry("cash(P: person, Amount: number)", "What is in P's purse."),
    _entry(
        "sells(P: person, Good: good)", "P's trade makes the good.", changed_by="role(P), person(P)"
    ),
    _entry(
        "buys(P: person, Good: good)",
        "P's trade works with the good.",
        changed_by="role(P), person(P)",
        module="<core/hardship>",
    ),
    _entry(
        "stock(P: person, Good: good, N: number)",
        "How many units of the good P holds, perhaps 0.",
        module="<core/stock>",
    ),
)
"""What rules can see. `predicates/` has the functions that answer them."""

QUESTIONS = _by_name(
    _entry(
        "action(Action: action)",
        "This action can be done, as can any that a rule looks for in an `event`. If there are no "
        "`action` rules at all, the shipped actions and any word in the rules can be done.",
    ),
    _entry(
        "prevents(+E: event)",
        "The event cannot happen. The rule's sentence is given as the reason.",
    ),
    _entry(
        "reacts(+E: event, Who: person, Toward: person, Norm: text, Delta: number, Days: days)",
        "Who's feeling for Toward moves by Delta, for that many days. Of several rows for one "
        "pair and norm, the largest change counts.",
        introduces_people=True,
        minds="Who",
    ),
    _entry(
        "buff(+Who: person, +Toward: person, Norm: text, Delta: number, Days: days)",
        "As `reacts`, but with no event. It is asked when a relationship begins or gains a link.",
        of_everyone=True,
        introduces_people=True,
    ),
    _entry(
        "meets(+E: event, A: person, B: person, Type: text, Days: days)",
        "The event makes A into B's `Type`, such as `friend`, for that many days. B is linked "
        "back to A.",
        minds="A B",
    ),
    _entry(
        "converse(Type: text, Other: text)",
        "How a link reads from the other end, where that differs, as `parent` does from `child`.",
    ),
    _entry(
        "follows(+E: event, Action: action, Actor: person, Target: person, Days: days)",
        "Plans another event, that many days after E. A chain of these stops at 100 steps or "
        "2,000 events, shared evenly among its branches.",
        minds="Actor",
    ),
    _entry(
        "spends(+E: event, Who: person, Toward: person, N: number 0..)",
        "The event uses up N of the favours that Who owes Toward.",
    ),
    _entry(
        "dies(+E: event, Who: person)",
        "The event kills Who. A `death` event follows on the next day.",
    ),
    _entry(
        "pays(+E: event, From: person, To: person, Amount: number 0..)",
        "The event moves money, as far as the payer's purse allows. A society with no market "
        "moves none.",
    ),
    _entry(
        "wants(+P: person, Action: action, Target: person, Weight: number)",
        "What P might do on their turn. The weights of all rules and distinct rows for one action "
        "and target add up, and a negative one subtracts. The action `nothing` passes the turn.",
        of_everyone=True,
        introduces_people=True,
        minds="P",
    ),
    _entry(
        "scales_want(+P: person, +Action: action, +Target: person, Factor: number 0..)",
        "Multiplies the total weight of a want. Each rule that matches gives one factor, its "
        "lowest.",
        module="<core/scaling>",
        minds="P",
    ),
    _entry(
        "scales_reaction(+E: event, +Who: person, +Toward: person, +Norm: text, "
        "Factor: number 0..)",
        "Multiplies the reaction that counts for a pair and norm. Each rule that matches gives "
        "one factor, its lowest.",
        module="<core/scaling>",
        minds="Who",
    ),
    _entry(
        "triggers(Action: action, Actor: person, Target: person)",
        "Raises an event each time that the row begins to hold. It is checked once a day.",
        module="<core/triggers>",
    ),
    _entry(
        "secret(+E: event)",
        "Only its actor and its witnesses know of the event. It is asked once.",
        module="<core/knowledge>",
    ),
    _entry(
        "witnesses(+E: event, Who: person)",
        "Who sees the secret event, and so knows who did it.",
        module="<core/knowledge>",
    ),
    _entry(
        "remembers(+E: event, Days: days)",
        "How long a secret's actor and witnesses believe it. The longest answer counts; with "
        "none, they never forget.",
        module="<core/knowledge>",
    ),
    _entry(
        "notable(+E: event, Weight: number 0..)",
        "The event enters the chronicle, with the rule's sentence. Your own rules come before the "
        "shipped ones, and then the heaviest counts; 0 keeps it out.",
        module="<core/chronicle>",
    ),
    _entry(
        "chronicle_size(Entries: number 0..)",
        "How many entries the chronicle keeps. The largest answer counts; with none, 100,000.",
        module="<core/chronicle>",
    ),
    _entry(
        "daily_initiative(Share: number 0..)",
        "The share of people who get a turn each day. The largest answer counts; with none, 1.",
    ),
    _entry(
        "event_memory(Days: number 0..)",
        "How long an event is kept if no history refers to it. The largest answer counts; with "
        "none, 90.",
    ),
    _entry(
        "owes(+Who: person, Toward: person, Most: number)",
        "At each review of favours, Who comes to owe Toward one more, up to `Most`.",
        of_everyone=True,
    ),
    _entry(
        "favour_interval(Days: number 0..)",
        "The days between reviews of favours. The largest answer counts; with none, 30.",
    ),
    _entry(
        "receives(+Host: person, +Asker: person, Cost: number 0..)",
        "Host would receive Asker, as one step in a chain of introductions. `route` finds the "
        "chain that costs least.",
    ),
    _entry(
        "could_vouch(Friend: person, +Offender: person, +Enemy: person)",
        "Friend could speak to Enemy for Offender. `vouchers` lists these friends.",
    ),
    _entry(
        "relative(A: person, +B: person, Type: text)",
        "A is B's relative of that type. A new town makes its family links from these.",
        of_everyone=True,
    ),
    _entry(
        "would_marry(+A: person, B: person, Fondness: number)",
        "When the town marries A off, it tries these people first, from the highest Fondness down.",
    ),
    _entry("never_marries(+A: person, +B: person)", "The town never matches A with B."),
    _entry("heir(Heir: person, +Dead: person)", "Heir takes an equal share of what Dead leaves."),
    _entry("successor(Heir: person, +P: person)", "Heir takes over P's trade, shop or tavern."),
    _entry(
        "barred(+P: person, Good: good)",
        "P may not buy or sell the good at all.",
        of_everyone=True,
        introduces_people=True,
    ),
    _entry(
        "refuses(+A: person, B: person)",
        "A will not trade with B. Write it to hold of few pairs, since the engine keeps every row.",
        of_everyone=True,
        introduces_people=True,
        minds="A",
    ),
    _entry("restricted(Good: good)", "The good trades only where `deals_with` holds both ways."),
    _entry(
        "for_regulars(Good: good)",
        "As `restricted`, but in the market alone: shops still sell it to anyone.",
        module="<core/regulars>",
    ),
    _entry(
        "deals_with(+A: person, B: person, +Good: good)",
        "A will trade the good with B. It matters only for a good that is `restricted` or "
        "`for_regulars`.",
        of_everyone=True,
        introduces_people=True,
        minds="A",
    ),
    _entry(
        "would_keep(+P: person, +Premises: text, Fitness: number)",
        "How well P would keep a `shop` or the `tavern` that has no keeper. The fittest takes it "
        "over.",
    ),
    _entry(
        "greed(+Keeper: person, Spread: number 1..1000)",
        "How many times as much a shopkeeper charges for a good as they pay for it.",
        minds="Keeper",
    ),
    _entry(
        "reactivity(+Keeper: person, Factor: number 0..100)",
        "How far a shopkeeper's prices move with each sale.",
        minds="Keeper",
    ),
    _entry(
        "discount(+Keeper: person, +Customer: person, +Good: good, Percent: number 0..100)",
        "The shopkeeper gives this customer better prices, by that percentage.",
        minds="Keeper",
    ),
    _entry(
        "surcharge(+Keeper: person, +Customer: person, +Good: good, Percent: number 0..100000)",
        "The shopkeeper gives this customer worse prices, by that percentage.",
        minds="Keeper",
    ),
    _entry(
        "turns_away(+Keeper: person, +Customer: person, +Good: good)",
        "The shopkeeper will not trade the good with this customer.",
        minds="Keeper",
    ),
    _entry("goes_out(+P: person)", "P may go to the tavern tonight.", of_everyone=True, minds="P"),
    _entry(
        "stays_away(+P: person, +Keeper: person)", "P will not come to Keeper's tavern.", minds="P"
    ),
    _entry(
        "kept_out(+P: person, +Keeper: person)",
        "Keeper does not let P into the tavern.",
        minds="Keeper",
    ),
)
"""What the engine asks the rules."""

MARKET_STATES = _by_name(
    _entry("halted(Role: role)", "The trade makes nothing."),
    _entry("output(Role: role, Factor: number 0..1000)", "It makes this many times as much."),
    _entry("sales_tax(Good: good, Rate: number 0..1)", "Sellers pay this part of their takings."),
    _entry("price_cap(Good: good, Price: number 0.01..1000000)", "No trade is above this price."),
    _entry("went_without(P: person, Good: good, Days: number)", "For this many days running."),
    _entry("ruined(P: person, Role: role, Day: number)", "P went bankrupt in that trade."),
    _entry("dearness(Good: good, Times: number)", "The week's price over the usual one."),
    _entry("supply(Good: good, Share: number)", "The week's units offered over those bid for."),
)
"""The `#state`s of `<core/shocks>`, which the market obeys, and `<core/hardship>`, which it writes.

A declaration can only say `word` or `number`. These say which words and numbers.
"""
