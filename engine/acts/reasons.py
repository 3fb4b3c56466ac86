"""How the rule behind an answer is named to a player or a designer."""

from pathlib import PurePosixPath

from folkways.engine.logic import Origin, Rulebook
from folkways.engine.questions import Row
from folkways.engine.state.history import Wording
from folkways.engine.text.voice import Quote


def place_of(file: str, line: int) -> str:
    """A rule's place as a save keeps it: the same, whatever folder the game was started from."""
    return f"{file if file.startswith('<') else PurePosixPath(file).name}:{line}"


def sentence_of(book: Rulebook, origin: Origin, values: Row) -> str:
    """A derivation's sentence, or else the place of its rule. Extra `values` are ignored."""
    if origin.sentence is None:
        return place_of(origin.file, origin.line)
    return book.voice.fill(origin.sentence.template, _spoken(book, origin, values))


def quote_of(book: Rulebook, origin: Origin, values: Row) -> Quote:
    """The same, to be kept, and read later in any language."""
    if origin.sentence is None:
        return Quote((place_of(origin.file, origin.line),))
    values = _spoken(book, origin, values)[: len(origin.sentence.names)]
    return book.voice.quote(origin.sentence.template, values)


def wording_of(book: Rulebook, origin: Origin) -> Wording:
    """A rule's two sentences, for the values of its derivations."""
    reason, says = (
        each.over(origin.names) if each else () for each in (origin.sentence, origin.says)
    )
    return Wording(reason, says, book.voice)


def _spoken(book: Rulebook, origin: Origin, values: Row) -> Row:
    return book.ids.spoken(origin, values[: len(origin.names)]) if book.primitives.label else values
