"""A translation in use. Whatever it lacks, or cannot format, it gives as None."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from folkways.engine.errors import InputError, near_name
from folkways.engine.text import ftl  # First, since it says which extra is needed.
from folkways.engine.text.forms import PRONOUN_FORMS, Name, capitalised, inflected
from folkways.engine.text.messages import (
    BYSTANDERS,
    FORM,
    LANGUAGE,
    NAME,
    RULE,
    SOURCE,
    WORD,
    word_id,
)
from folkways.engine.text.phrases import PHRASES
from folkways.engine.text.references import Unusable, Uses, uses_of
from folkways.engine.text.templates import parse

# isort: split
import babel
from babel.numbers import get_decimal_symbol, get_group_symbol
from fluent.runtime import FluentBundle
from fluent.runtime.types import fluent_number
from fluent.syntax import ast

SUBJECT = "it"
"""What a `form-` message calls the value that it is applied to."""
VARIANT = "variant"
"""How the name of an attribute begins, if it is another way of saying its message."""

_TERMS = (WORD, NAME)
_MAX_FORMS = 3
ENGLISH_FORMS = {*PRONOUN_FORMS, *map(capitalised, PRONOUN_FORMS), "given", "Given", "Name"}
_BUILT_IN = ("gender", "initial", "sound", *sorted(ENGLISH_FORMS))
_GENDERS = {"she": "female", "he": "male", "they": "other"}
_FIGURE = re.compile(r"[-+]?\d[\d,]*(\.\d+)?")
_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class _Value:
    """`forms` are a word's attributes."""

    name: Name
    number: Any = None
    forms: Mapping[str, str] = field(default_factory=dict)


class Language:
    """The messages of some files, the later over the earlier. It never changes once it is made.

    `uses` has each message that is finished and sound, and `faults` says why any other is not.
    """

    def __init__(self, files: Sequence[ftl.FluentFile]) -> None:
        self.faults = [fault for file in files for fault in file.faults]
        self.entries: dict[str, ftl.Entry] = {}
        self._sources: dict[str, str] = {}
        for file in files:
            done = {id: entry for id, entry in file.entries.items() if not entry.is_draft}
            self.entries |= done
            self._sources |= {id: file.sources.get(id, "") for id in done}
        self.locale = self._locale()
        self._bundle = FluentBundle([str(self.locale)], use_isolating=False)
        self._bundle.add_resource(ast.Resource([each.node for each in self.entries.values()]))
        marks = {".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)}
        self._marks = str.maketrans(marks)
        words = (each for f in files for id, each in f.entries.items() if id.startswith(_TERMS))
        self._attributes = {a.id.name for each in words for a in each.node.attributes}
        self._forms = {id.removeprefix(FORM) for id in self.entries if id.startswith(FORM)}
        self._words: dict[str, _Value | None] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        self.uses: dict[str, Uses] = {}
        for id, entry in self.entries.items():
            try:
                if (names := self.variables_of(id)) is not None:
                    self.uses[id], self._names[id] = self._checked(entry, names), names
            except Unusable as why:
                self.faults.append(entry.fault(str(why)))

    @classmethod
    def read(cls, names: Iterable[str | PathLike[str]]) -> "Language":
        files = [ftl.FluentFile.read(ftl.find_translation(name)) for name in names]
        for file in files:
            if not file.entries:
                raise InputError(str(next(iter(file.faults), f"{file.name}: holds no messages")))
        return cls(files)

    def variables_of(self, id: str) -> tuple[str, ...] | None:
        """In the order of the values that fill it. None for what the engine never asks for."""
        if id.startswith(RULE):
            return (*parse(self._sources[id])[1], *BYSTANDERS)
        if id in PHRASES:
            return PHRASES[id].names
        return (SUBJECT,) if id.startswith(FORM) else () if id.startswith(_TERMS) else None

    def sentence(
        self, id: str, values: Sequence[Any], speak: Callable[[Any], Any], draw: Callable[[], int]
    ) -> str | None:
        """`speak` makes a value into a number, a word or a `Name`. `draw` chooses a variant."""
        if id not in self.uses:
            return None
        message = self._bundle.get_message(id)
        others = [each for name, each in message.attributes.items() if name.startswith(VARIANT)]
        pattern = [message.value, *others][draw() % (1 + len(others))] if others else message.value
        names = self._names[id]
        if not self._sources[id] and id.startswith(RULE):
            values = values[-len(names) :]
        given = dict(zip(names, values, strict=True))
        return self._format(id, pattern, lambda name: self._value(speak(given[name])))

    def term(self, value: str | float) -> str | None:
        """A word, or a number with this language's decimal mark."""
        if isinstance(value, str) and (word := self._word(value)):
            return str(word.name)
        text = f"{value:.10g}" if isinstance(value, float) else str(value)
        return text.translate(self._marks) if _FIGURE.fullmatch(text) else None

    def name(self, label: str) -> str:
        """The label of a person or an object, which most translations leave as it is."""
        word = self._word(str(label), NAME)
        return str(word.name) if word else label

    def _locale(self) -> babel.Locale:
        entry = self.entries.get(LANGUAGE)
        try:
            return locale_of(entry.text.partition("=")[2] if entry else "en")
        except InputError as error:
            assert entry
            raise InputError(f"{entry.file}:{entry.line}: {error}") from None

    def _checked(self, entry: ftl.Entry, names: Sequence[str]) -> Uses:
        if entry.node.value is None:
            raise Unusable("has no text after its `=`")
        uses = uses_of(entry, self.entries)
        # One form cannot use another, so they cannot go round in a circle.
        own = () if entry.id.startswith(FORM) else self._forms
        for variable in uses.variables:
            name, *forms = variable.split("-")
            if name not in names:
                raise Unusable(f"has no variable `${name}`; {self._advice(entry.id, name, names)}")
            if len(forms) > _MAX_FORMS:
                raise Unusable(f"puts more than {_MAX_FORMS} forms on `${name}`")
            for form in forms:
                if not any(form in known for known in (_BUILT_IN, self._attributes, own)):
                    near = near_name(form, [*_BUILT_IN, *sorted({*self._attributes, *own})])
                    hint = f"did you mean `{near}`?" if near else f"add a message `{FORM}{form}`"
                    hint = "one form cannot use another" if form in self._forms else hint
                    raise Unusable(f"asks for an unknown form in `${variable}`; {hint}")
        return uses

    def _advice(self, id: str, name: str, names: Sequence[str]) -> str:
        if id.startswith(RULE) and not self._sources[id]:
            return f"its `{SOURCE}` line is lost or edited: `folkways translate` puts it back"
        if near := near_name(name, names):
            return f"did you mean `${near}`?"
        listed = ", ".join(f"`${each}`" for each in names if each not in BYSTANDERS)
        return f"it has {listed or 'none'}"

    def _format(self, id: str, pattern: Any, value_of: Callable[[str], _Value]) -> str | None:
        arguments = {}
        for variable in self.uses[id].variables:
            name, *forms = variable.split("-")
            value = value_of(name)
            for form in forms:
                value = self._formed(value, form, by_message=not id.startswith(FORM))
            arguments[variable] = str(value.name) if value.number is None else value.number
        try:
            text, errors = self._bundle.format_pattern(pattern, arguments)
        except Exception:  # Such as an option of NUMBER that Babel cannot follow.
            return None
        return text if isinstance(text, str) and not errors else None

    def _value(self, value: Any) -> _Value:
        if isinstance(value, Name):
            if (word := self._word(str(value), NAME)) is None:
                return _Value(value)
            given = "" if value.given == value else value.given
            return replace(word, name=Name(word.name, given, value.pronouns))
        if isinstance(value, str):
            return self._word(value) or _Value(Name(self.term(value) or value))
        number = fluent_number(value, useGrouping=False, maximumFractionDigits=_DECIMALS)
        return _Value(Name(self.term(value) or str(value)), number)

    def _word(self, word: str, kind: str = WORD) -> _Value | None:
        id = word_id(word, kind)
        if id not in self.uses:
            return None
        if id not in self._words:
            message = self._bundle.get_message(id)
            patterns = {"": message.value, **message.attributes}
            texts = {name: self._format(id, each, self._value) for name, each in patterns.items()}
            forms = {name: text for name, text in texts.items() if text is not None}
            self._words[id] = _Value(Name(forms[""]), None, forms) if "" in forms else None
        return self._words[id]

    def _formed(self, value: _Value, form: str, *, by_message: bool) -> _Value:
        """The word's own attribute, or else a `form-` message, or else a built-in form."""
        name, text = value.name, value.forms.get(form)
        if text is None and by_message and FORM + form in self.uses:
            pattern = self._bundle.get_message(FORM + form).value
            text = self._format(FORM + form, pattern, lambda _: value)
        if text is None and form in _BUILT_IN:
            text = _built_in(name, form)
        if text is None:
            return value
        kept = {each: value.forms[each] for each in value.forms.keys() & {"gender"}}
        return replace(value, name=Name(text, "", name.pronouns), number=None, forms=kept)


def locale_of(tag: str) -> babel.Locale:
    try:
        return babel.Locale.parse(tag.strip().replace("-", "_"))
    except (ValueError, babel.UnknownLocaleError):
        raise InputError(
            f"unknown language `{tag.strip()[:40]}`; give a code such as `fr` or `pt-BR`"
        ) from None


def _built_in(name: Name, form: str) -> str:
    if form in ENGLISH_FORMS:
        return inflected(name, form)
    if form == "gender":
        return _GENDERS[name.pronouns]
    initial = unicodedata.normalize("NFD", name[:1].lower())[:1]
    if form == "initial":
        return initial
    return "vowel" if initial and initial in "aeiou\u00e6\u0153\u00f8" else "consonant"
