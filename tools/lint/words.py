"""Constants that are no known trait, good, role, action or name, and so can never match."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from folkways.engine.domains import (
    OPEN,
    Domain,
    Domains,
    kinds,
    listed_actions,
    of_operand,
    standard_kinds,
)
from folkways.engine.errors import near_name
from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.program import Atom, Compare, Predicate, Program, Rule, states
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.logic.words import is_name
from folkways.engine.schema import IDLE, NOBODY, QUESTIONS, Kind
from folkways.engine.state.person import Person
from folkways.tools.lint.analysis import once_a_rule
from folkways.tools.lint.columns import effects, head_kinds
from folkways.tools.lint.introduced import Introduced, introduced_words
from folkways.tools.lint.questions import engine_questions
from folkways.tools.lint.written import (
    misspelling_of,
    place_in_fact,
    slip_for,
    suggesting,
    word_mends,
)
from folkways.tools.spelling import words_of
from folkways.worldgen.cast.states import StateRow

Place = tuple[str, int]
Mention = tuple[Kind, Any, Span]

_VOCABULARY = (Kind.PERSON, Kind.ACTION, Kind.TRAIT, Kind.ROLE, Kind.GOOD, Kind.BACKGROUND)
# Closer than for a word, since relatives share a surname.
_NEARLY_THE_SAME_NAME = 0.85


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words of a setting. With no `setting`, they are the shipped ones, and only a guide."""

    setting: str | None
    words: Callable[[], Mapping[Kind, Collection[str]]]
    cast: Mapping[str, object] | None = None
    """Someone for each `@id`. With None the ids are not known, and any word may be one."""
    cast_rows: Callable[[Program], Sequence[StateRow] | None] = lambda _: ()
    """What the cast's columns give the states of a program, or None if that is not known."""

    def __contains__(self, word: object) -> bool:
        return any(word in each for each in self.words().values())


def unknown_words(
    program: Program, domains: Domains, vocabulary: Vocabulary, rules: Sequence[Rule]
) -> Iterator[Problem]:
    actions, introduced = listed_actions(program, domains), introduced_words(program, domains)
    if introduced:
        yield from _introduced_by_a_slip(
            introduced, {**vocabulary.words(), Kind.ACTION: actions or ()}
        )
    if actions is not None:
        actions |= introduced.get(Kind.ACTION, {}).keys() - OPEN
    supplied = _supplied(program, domains, actions or ())
    for kind, word, span in (*_tested(rules, domains), *supplied):
        new = introduced.get(kind, {})
        if word in new or (isinstance(word, Person) and kind is Kind.PERSON):
            continue
        if kind is Kind.PERSON:
            if word == "player" or (vocabulary.cast is not None and word != NOBODY):
                hint = "use `player(P)`" if word == "player" else 'use `name(P, "Their Name")`'
                near = slip_for(word, vocabulary.cast or ())
                hint = f"write `@{near}`" if near else hint
                mends: tuple[Mend, ...] = (
                    (Mend(f"@{near}", span),) if near and span.text == word else ()
                )
                yield Problem(span, f"in a town, `{word}` is a word and not a person", hint, mends)
        elif kind is Kind.ACTION:
            if actions is not None and word not in actions and word != IDLE:
                hint = _hint(word, actions) or f"declare it with `action({word}).`"
                mends = (*word_mends(span, _near(word, actions)), Mend(f"action({word})."))
                message = f"`{word}` is not among the actions that the rules list"
                yield Problem(span, message, hint, mends if is_name(str(word)) else mends[:-1])
        elif kind is Kind.NAME:
            if meant := _character_for(word, vocabulary.words().get(kind, ())):
                message = f'no hand-written character is called "{word}"'
                yield Problem(span, message, f'did you mean "{meant}"?', word_mends(span, meant))
        elif (listed := vocabulary.words().get(kind)) is not None and word not in listed:
            known = [*listed, *(each for each in new if each not in OPEN and each not in listed)]
            if Kind.ANYTHING in new and not slip_for(word, known):
                continue
            mends = word_mends(span, _near(word, known))
            if vocabulary.setting:
                hint = _hint(word, known) or f"it has {', '.join(sorted(known)[:30])}"
                yield Problem(
                    span, f"{vocabulary.setting} has no {kind.value} `{word}`", hint, mends
                )
            elif slip_for(word, known):
                hint = f"{_hint(word, known)} If it is your own, check with --setting"
                yield Problem(
                    span, f"no shipped setting has the {kind.value} `{word}`", hint, mends
                )


def unscaled_norms(program: Program, domains: Domains) -> Iterator[Problem]:
    """The norms in `scales_reaction` that no `reacts` gives."""
    asked = {predicate.name: predicate for predicate, _ in engine_questions(program)}
    if (scales := asked.get("scales_reaction")) and (reacts := asked.get("reacts")):
        norms = domains.of(reacts.key, 3)
        for word, span in constants_at(scales, 3):
            hint = _hint(word, norms - kinds(norms))
            if word not in norms and (hint or not kinds(norms)):
                mends = word_mends(span, _near(word, norms - kinds(norms)))
                yield Problem(span, f"no `reacts` rule has the norm `{word}`", hint, mends)


def _introduced_by_a_slip(
    introduced: Introduced, listed: Mapping[Kind, Collection[Any]]
) -> Iterator[Problem]:
    """Any new word will do, except one that is nearly a listed word or an earlier new one."""
    for kind, places in introduced.items():
        known = [*listed.get(kind, ())]
        for word, span in places.items():
            if word in known or word in OPEN:
                continue
            if meant := misspelling_of(word, known):
                message = f"`{word}` would be a new {kind.value}, and is nearly `{meant}`"
                yield suggesting(span, message, meant)
            known.append(word)


def _character_for(name: object, written: Collection[str]) -> str | None:
    """The hand-written name that this is a part of or a slip for. Others may be generated."""
    if not isinstance(name, str) or name in written:
        return None
    typed, by_words = words_of(name), {" ".join(words_of(each)): each for each in written}
    whole = (words for words in by_words if typed and set(typed) <= set(words.split()))
    near = slip_for(" ".join(typed), by_words, _NEARLY_THE_SAME_NAME) or next(whole, None)
    return by_words.get(near or "")


def _near(word: Any, known: Collection[Any]) -> str | None:
    return near_name(word, sorted(map(str, known)))


def _hint(word: Any, known: Collection[Any]) -> str:
    near = _near(word, known)
    return f"did you mean `{near}`?" if near else ""


def _only_kind(domain: Domain) -> Kind | None:
    found = kinds(domain)
    kind: Kind | None = next(iter(found)) if len(found) == 1 else None
    return None if kind in (Kind.ANYTHING, Kind.NUMBER, Kind.TEXT, Kind.EVENT) else kind


def _tested(rules: Sequence[Rule], domains: Domains) -> Iterator[Mention]:
    """The constants that conditions compare with a value of one kind."""
    for rule in rules:
        for body, scope in domains.levels(rule.body, atoms_only=True):
            for each in body:
                if isinstance(each, Atom):
                    pairs = [
                        (arg, domains.of(each.predicate, p)) for p, arg in enumerate(each.args)
                    ]
                elif isinstance(each, Compare) and each.op in ("=", "!="):
                    sides = (each.left, each.right), (each.right, each.left)
                    pairs = [(one, of_operand(other, scope)) for one, other in sides]
                else:
                    continue
                for arg, domain in pairs:
                    kind = _only_kind(domain)
                    if kind and isinstance(arg, Const) and arg.value not in domain:
                        yield kind, arg.value, arg.span


def _supplied(program: Program, domains: Domains, actions: Collection[Any]) -> Iterator[Mention]:
    """The constants in facts and heads whose every use takes them for one kind.

    A game may ask such a table too, as it does `can`, so an action there must be a near miss.
    """
    answered = _answered_with(program)
    for (key, place), kind in _demands(program, domains).items():
        predicate = program.predicates[key]
        certain = kind is not Kind.ACTION or (key, place) in answered
        for word, span in constants_at(predicate, place):
            if certain or (word not in actions and slip_for(word, actions)):
                yield kind, word, span


def constants_at(predicate: Predicate, place: int) -> Iterator[tuple[Any, Span]]:
    """Each constant that a head puts there, and the first of each in the facts."""
    facts = [*predicate.facts.items(), *predicate.starting.items()]
    firsts = {row[place]: span for row, span in reversed(facts)}
    yield from ((word, place_in_fact(span, word)) for word, span in firsts.items())
    for rule in predicate.rules:
        if isinstance(arg := rule.head[place], Const):
            yield arg.value, arg.span


def _answered_with(program: Program) -> dict[Place, Kind]:
    """The arguments of questions, effects and states that hold a person or a setting's word."""
    typed = [(each.key, QUESTIONS[each.name].kinds) for each, _ in engine_questions(program)]
    typed += [(each.key, (*head_kinds(program, change),)) for each, change in effects(program)]
    typed += [(each.key, (*standard_kinds(each),)) for each in states(program).values()]
    return {
        (key, place): kind
        for key, due in typed
        for place, kind in enumerate(due)
        if kind in _VOCABULARY
    }


def _demands(program: Program, domains: Domains) -> dict[Place, Kind]:
    taken_for: dict[Place, list[Kind | Place | None]] = defaultdict(list)
    for key, predicate in program.predicates.items():
        for rule in predicate.rules:
            for place, use in _uses(rule, domains):
                taken_for[place].append((key, use) if isinstance(use, int) else use)
    demands = _answered_with(program)
    for place in sorted(taken_for, key=lambda place: -program.component[place[0]]):
        wanted = {demands.get(use) if isinstance(use, tuple) else use for use in taken_for[place]}
        if len(wanted) == 1 and (kind := wanted.pop()):
            demands.setdefault(place, kind)
    return demands


@once_a_rule
def _uses(rule: Rule, domains: Domains) -> Iterator[tuple[Place, Kind | int | None]]:
    """For each argument that the rule reads: the kind it must be, or the head place it goes to."""
    in_head = {arg.name: p for p, arg in enumerate(rule.head) if isinstance(arg, Var)}
    joined: dict[str, Kind] = {}
    for body, _ in domains.levels(rule.body, atoms_only=True):
        placed = [
            (arg, (atom.predicate, place))
            for atom in body
            if isinstance(atom, Atom)
            for place, arg in enumerate(atom.args)
        ]
        here = joined | {
            arg.name: kind
            for arg, place in placed
            if isinstance(arg, Var) and len(domains.of(*place)) == 1
            if (kind := _only_kind(domains.of(*place)))
        }
        joined = here if body is rule.body else joined
        for arg, place in placed:
            if isinstance(arg, Const):
                yield place, None
            elif not arg.name.startswith("_"):
                yield place, here.get(arg.name) or in_head.get(arg.name)
