"""Everything that a player can read under some rules: sentences, words and the engine's phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from folkways.engine.acts.headlines import SOMEONE
from folkways.engine.acts.reasons import place_of
from folkways.engine.domains import Domains, of_operand
from folkways.engine.logic import Bundle, Primitives
from folkways.engine.logic.check import check
from folkways.engine.logic.effects import FOREVER
from folkways.engine.logic.explain.wording import in_words, thing_called
from folkways.engine.logic.program import Atom, Compare, Program, Rule, walk
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.schema import NOBODY, PRIMITIVES
from folkways.engine.text.messages import NAME, sentence_id, word_id
from folkways.engine.text.phrases import PHRASES
from folkways.engine.text.templates import Template, numbered, positions, renumbered, written
from folkways.predicates.standard import standard_primitives
from folkways.worldgen.setting import Setting, rule_files

_VARIABLE = re.compile(r"[A-Z][A-Za-z0-9_]*")
_ENGINE_WORDS = (NOBODY, "female", "male", "nonbinary", "parent", "child", "spouse", "acquaintance")
_LISTS = ("action", "relative", "converse")
"""Predicates whose words the engine takes for actions and links."""
_IN_HISTORY = ("reacts", "buff")
_PRIMITIVES = "The sentences of primitives, which tooltips use"
_WORDS = "Words that fill the gaps in sentences"
_NAMES = "What tooltips call a value, after its variable or its predicate"
_PEOPLE = "The names of the player and of hand-written characters"
_PHRASES = "The engine's own phrases"
_CHRONICLE = "The chronicle and its stories"
_SPEECH = "What people say"
_REASONS = "Why people feel as they do, and why an act is refused"
_FIRST = (_PHRASES, _CHRONICLE, _SPEECH, _REASONS, _WORDS, _PEOPLE)
"""The sections that players read most, in order. The rest are mostly for tooltips."""


@dataclass(frozen=True, slots=True)
class Original:
    """One message to translate. The positions in its `template` are places in `names`."""

    id: str
    section: str
    template: Template
    names: tuple[str, ...] = ()
    note: str = ""
    one: Template | None = None
    """What is said instead when the first variable is 1."""
    in_history: bool = False

    @property
    def text(self) -> str:
        return " ".join(written(self.template, self.names).split())


def originals_of(
    folder: Path | None, files: Sequence[str | Path], game: Primitives
) -> dict[str, Original]:
    """By id, for the setting in `folder`, if there is one, and these further rule files.

    What players read most comes first.
    """
    setting = Setting.read(folder) if folder else None
    people = setting.cast.blank_people().items() if setting else ()
    host = Host(cast={each.id: one for each, one in people if each.id} if setting else None)
    bundle = Bundle.read(*(rule_files(folder) if folder else ()), *files)
    program = check(bundle, game, standard_primitives(), host=host)
    found: dict[str, Original] = {}
    every = (*_sentences(program, setting), *_words(program, setting), *_phrases())
    for each in sorted(every, key=lambda each: (*_FIRST, each.section).index(each.section)):
        first = found.setdefault(each.id, each)
        if each.in_history and not first.in_history:
            found[each.id] = replace(first, in_history=True)
    return found


def _sentences(program: Program, setting: Setting | None) -> Iterator[Original]:
    for rule in program.rules:
        file = place_of(rule.span.source.portable or rule.span.file, 0).rpartition(":")[0]
        felt = rule.name in _IN_HISTORY
        if rule.is_story or rule.name == "notable":
            explained = _CHRONICLE
        else:
            explained = _REASONS if felt or rule.name == "prevents" else file
        for sentence, kind, section in (
            (rule.sentence, "Explains", explained),
            (rule.says, "Said in character, for", _SPEECH),
        ):
            if sentence:
                note = f"{kind} `{rule.name}`" + ("." if section == file else f", in {file}.")
                yield _sentence(section, sentence.template, sentence.names, note, felt)
    for tie in setting.cast.ties if setting else ():
        if tie.feels and tie.because:
            yield _sentence(_REASONS, (tie.because,), (), "Explains a feeling.", True)
    for each in program.predicates.values():
        if each.primitive and each.primitive.sentence:
            known = PRIMITIVES.get(each.name) if each.primitive.standard else None
            names = [one.name for one in known.arguments] if known else [""] * each.arity
            template = numbered(each.primitive.sentence, each.arity)
            yield _sentence(_PRIMITIVES, template, names, f"Explains `{each.name}`.", False)


def _sentence(
    section: str, template: Template, names: Sequence[str], note: str, in_history: bool
) -> Original:
    """A name that Fluent cannot spell, such as one in Cyrillic, becomes `V1`, `V2` and so on."""
    places, own = positions(template), list[str]()
    for number, place in enumerate(places, 1):
        name = names[place] if _VARIABLE.fullmatch(names[place]) else f"V{number}"
        while name in own or (name != names[place] and name in names):
            name += "_"
        own.append(name)
    order = [places.index(place) if place in places else 0 for place in range(len(names))]
    template = renumbered(template, order)
    return Original(sentence_id(template), section, template, (*own,), note, None, in_history)


def _words(program: Program, setting: Setting | None) -> Iterator[Original]:
    values = {*_ENGINE_WORDS, SOMEONE, *_values(program)} - {FOREVER}
    if setting:
        values.update(_of_setting(setting, program))
    names = {name for rule in program.rules for name in _names(program, rule)}
    for section, words in ((_WORDS, values), (_NAMES, names)):
        for word in sorted(each for each in words if type(each) is str and each.strip()):
            yield Original(word_id(word), section, (word,))
    if setting:
        cast = (each.character for each in setting.cast.members)
        for one in (
            setting.charter.player.name,
            *(c.name for c in (*setting.charter.characters, *cast)),
        ):
            name = " ".join(one.split())
            yield Original(word_id(name, NAME), _PEOPLE, (name,))


def _values(program: Program) -> Iterator[Any]:
    """The constants that can reach a sentence, or be stored where a sentence could read them."""
    domains = Domains(program)
    for predicate in program.predicates.values():
        for place in range(predicate.arity if predicate.name in _LISTS else 0):
            yield from domains.of(predicate.key, place)
        yield from (value for row in predicate.starting for value in row)
    for rule in program.rules:
        if rule.is_story:
            yield rule.name
        scope = domains.scope(rule.body)
        shown = [operand for _, operand in rule.details]
        shown += [Var(name, rule.span) for name in _spoken(rule)]
        shown += rule.head[1:] if rule.change else ()
        if rule.name in _IN_HISTORY and not rule.sentence:  # Its norm is then its reason.
            shown += rule.head[-3:-2]
        for atom in _worded_atoms(program, rule):
            shown += [arg for arg in atom.args if isinstance(arg, Const)]
        yield from (value for each in shown for value in of_operand(each, scope))


def _names(program: Program, rule: Rule) -> Iterator[str]:
    unknown = [*_spoken(rule)]
    for atom in _worded_atoms(program, rule):
        unknown += [arg.name for arg in atom.args if isinstance(arg, Var)]
    yield from (thing_called(name) for name in unknown if "#" not in name)
    conditions = list(walk(rule.body))
    compared = {side for c in conditions if isinstance(c, Compare) for side in (c.left, c.right)}
    yield from (in_words(v.name) for v in compared if isinstance(v, Var) and "#" not in v.name)
    for atom in [each for each in conditions if isinstance(each, Atom)]:
        if atom.as_function or compared.intersection(atom.args[-1:]):
            last, called = atom.args[-1], program.predicates[atom.predicate]
            named = isinstance(last, Var) and "#" not in last.name and in_words(last.name)
            if not named and not (called.primitive and called.primitive.sentence):
                yield in_words(called.name)


def _spoken(rule: Rule) -> list[str]:
    return [name for each in (rule.sentence, rule.says) if each for name in each.names]


def _worded_atoms(program: Program, rule: Rule) -> Iterator[Atom]:
    for each in walk(rule.body):
        if isinstance(each, Atom):
            primitive = program.predicates[each.predicate].primitive
            if primitive and primitive.sentence:
                yield each


def _of_setting(setting: Setting, program: Program) -> Iterable[Any]:
    yield from (*setting.economy.goods, *setting.roles, *setting.traits.names)
    yield from (*setting.customs.backgrounds, setting.charter.player.gender)
    for each in (*setting.charter.characters, *(m.character for m in setting.cast.members)):
        yield from (each.gender, each.background)
    yield from (tie.link for tie in setting.cast.ties)
    yield from (value for row in setting.cast.state_rows(program) for value in row.values)
    if setting.tavern:
        yield from (setting.tavern.house.name, *setting.tavern.items)


def _phrases() -> Iterator[Original]:
    for each in PHRASES.values():
        yield Original(each.id, _PHRASES, each.template, each.names, each.note, each.one)
