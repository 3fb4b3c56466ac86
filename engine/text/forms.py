"""The English forms that a gap can ask for, as in `{P:their}`, and how a person is spoken of."""

from typing import Any, Self

from folkways.engine.errors import InputError, near_name

PRONOUNS = ("she", "he", "they")
_BY_GENDER = {"female": "she", "male": "he"}

PRONOUN_FORMS = {
    "they": ("she", "he", "they"),
    "them": ("her", "him", "them"),
    "their": ("her", "his", "their"),
    "theirs": ("hers", "his", "theirs"),
    "themself": ("herself", "himself", "themself"),
}
_VERBS = {
    "is": "are",
    "was": "were",
    "has": "have",
    "does": "do",
    "isn't": "aren't",
    "wasn't": "weren't",
    "hasn't": "haven't",
    "doesn't": "don't",
    "s": "",
    "es": "",
}
FORMS = ("name", "given", *PRONOUN_FORMS, *_VERBS)
_SLIPS = {
    **{word: form for form, words in reversed(PRONOUN_FORMS.items()) for word in words},
    **{plural: singular for singular, plural in _VERBS.items() if plural},
    "themselves": "themself",
    "first": "given",
}


class Name(str):
    """Someone's label, kept in their place, with what the other forms need."""

    __slots__ = ("given", "pronouns")
    given: str
    pronouns: str

    def __new__(cls, label: str, given: str = "", pronouns: str = "they") -> Self:
        name = super().__new__(cls, label)
        name.given, name.pronouns = given or label, pronouns
        return name


def pronouns_in(text: Any) -> str | None:
    """One of `PRONOUNS`, from `she`, `She/her`, `female` and the like. Anything else is None."""
    if not isinstance(text, str):
        return None
    word = text.partition("/")[0].strip().lower()
    return word if word in PRONOUNS else _BY_GENDER.get(word)


def checked_pronouns(text: str | None) -> str | None:
    """As `pronouns_in`, for what a designer wrote."""
    if text is not None and pronouns_in(text) is None:
        raise InputError(f"pronouns are she, he or they, not `{text[:40]}`")
    return pronouns_in(text)


def is_form(form: str) -> bool:
    """A listed form, perhaps with a capital, or a verb for she or he and for they: `tries/try`."""
    return _listed(form) in FORMS or (form.count("/") == 1 and form != "/")


def advice(variable: str, form: str) -> str:
    """What to write in place of something that is not a form."""
    if near := _SLIPS.get(form.lower()) or near_name(form, FORMS):
        return f"did you mean `{{{variable}:{capitalised(near) if form[:1].isupper() else near}}}`?"
    return (
        "choose from name, given, they, them, their, theirs, themself, is, was, has and does; "
        f"any other verb is written as `like{{{variable}:s}}` or `{{{variable}:tries/try}}`"
    )


def inflected(name: Name, form: str) -> str:
    """The text for a gap that has this form."""
    singular, pair, plural = form.partition("/")
    if pair:
        return plural if name.pronouns == "they" else singular
    listed = _listed(form)
    if listed in PRONOUN_FORMS:
        text = PRONOUN_FORMS[listed][PRONOUNS.index(name.pronouns)]
    elif listed in _VERBS:
        text = _VERBS[listed] if name.pronouns == "they" else listed
    else:
        text = name.given if listed == "given" else str(name)
    return capitalised(text) if form[:1].isupper() else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _listed(form: str) -> str:
    return form[:1].lower() + form[1:].replace("\u2019", "'")
