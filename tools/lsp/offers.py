"""The predicates and constants that would make sense at a place in a rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lsprotocol.types import CompletionItemKind as Icon

from folkways.engine.logic.effects import RELATIONS
from folkways.engine.logic.link import VERBS
from folkways.engine.logic.program import call_text
from folkways.engine.logic.words import is_name, is_variable
from folkways.engine.schema import QUESTIONS, Kind
from folkways.tools.lsp.meanings import LANGUAGE, argument_names, values_at
from folkways.tools.lsp.project import text_of
from folkways.tools.lsp.scope import Scope, catalogue, shape_of
from folkways.tools.lsp.words import Role, Word, read

_SETTINGS_WORDS = (Kind.TRAIT, Kind.ROLE, Kind.GOOD, Kind.BACKGROUND)


@dataclass(frozen=True, slots=True)
class Offer:
    """`needs` is a directive that must be added with it. Earlier offers are listed first."""

    label: str
    icon: Icon
    detail: str = ""
    needs: str = ""


def predicates(word: Word, scope: Scope) -> Iterator[Offer]:
    """The user's own, then the engine's, those in scope, and those that need an include."""
    linked, offered = scope.linked, set[str]()
    is_story = word.after == "story"
    for among in (linked, catalogue()):
        drafts = [draft for key, draft in among.drafts.items() if key == draft.name]
        for draft in sorted(drafts, key=lambda d: (d.shipped, not d.primitive, d.name)):
            if is_story and not any(getattr(e, "is_story", False) for e in draft.definitions):
                continue
            if draft.name not in offered and (needs := scope.include_for(draft)) is not None:
                offered.add(draft.name)
                usage = call_text(draft.name, argument_names(among, draft))
                yield Offer(draft.name, Icon.Function, usage, needs)
    if word.is_head:
        yield from (Offer(name, Icon.Function, str(each)) for name, each in QUESTIONS.items())
    for name in VERBS if word.is_head else ("option", "option_detail") * bool(word.statement.block):
        yield Offer(name, Icon.Function, str(LANGUAGE[name]))


def values(word: Word, scope: Scope) -> Iterator[Offer]:
    """The constants that would make sense here."""
    linked, step = scope.linked, word.statement.first if word.statement.block else ""
    if word.inside is None:
        if step == "force":
            draws = (("#chance", 1), ("#pick", 0))
            named = (w for w in all_words(scope) if w.inside and w.role is Role.CONSTANT)
            names = (w.name for w in named if w.inside and (w.inside[0].name, w.inside[1]) in draws)
            yield from offering(names, Icon.Constant, "draw")
        elif word.after in ("act", "prevented", "entry") or may_be_counted(word):
            yield from _of_kind(Kind.ACTION, word, scope)
        elif word.after == "link":
            yield from _constants(values_at(linked, "meets", 3) + values_at(linked, "converse", 0))
            yield from offering(("parent", "spouse", "sibling", "friend"), Icon.Constant)
        elif step:
            yield from _of_kind(Kind.PERSON, word, scope)
        return
    call, place = word.inside
    if (call.name in VERBS and place == 1) or (call.name, place) == ("#held", 0):
        states = [
            name for name, draft in linked.drafts.items() if shape_of(draft) and is_name(name)
        ]
        yield from offering((*states, *RELATIONS), Icon.Function, "state")
    elif call.name in VERBS:
        yield Offer("forever" if place else "founding", Icon.Constant)
    else:
        among = found[0] if (found := scope.predicate(call.name)) else linked
        held = [Kind.PERSON] if call.role is Role.CONSTANT else values_at(among, call.name, place)
        for kind in (each for each in held if isinstance(each, Kind)):
            yield from _of_kind(kind, word, scope)
        yield from _constants(held)


def may_be_counted(word: Word) -> bool:
    """Whether it stands where the action of an invariant's rate would."""
    return word.statement.is_in_an_invariant and word.after == "expect"


def _of_kind(kind: Kind, word: Word, scope: Scope) -> Iterator[Offer]:
    if kind is Kind.ACTION:
        among = scope.linked if "action" in scope.linked.drafts else catalogue()
        yield from _constants(values_at(among, "action", 0), "action")
    elif kind is Kind.DAYS:
        yield Offer("forever", Icon.Constant)
    elif kind in _SETTINGS_WORDS:
        yield from _constants(scope.words(kind), kind.value)
    elif kind is Kind.PERSON:
        if word.statement.block:
            words = (w for w in read(text_of(scope.file)).words if w.start != word.start)
            cast = (w for w in words if w.inside and w.inside[0].role is w.role is Role.CONSTANT)
            yield from _constants((each.name for each in cast), "person")
        yield from offering(
            (f"@{each}" for each in scope.words(Kind.PERSON)), Icon.Constant, "cast"
        )


def _constants(values: Iterable[object], detail: str = "") -> Iterator[Offer]:
    words = (each for each in values if type(each) is str and is_name(each))
    return offering((each for each in words if not is_variable(each)), Icon.Constant, detail)


def offering(labels: Iterable[str], icon: Icon, detail: str = "") -> Iterator[Offer]:
    return (Offer(each, icon, detail) for each in labels)


def all_words(scope: Scope) -> Iterator[Word]:
    return (word for file in scope.linked.rule_files() for word in read(text_of(file)).words)
