"""What is being typed at the cursor, and the words of the language that could be."""

from dataclasses import replace

from folkways.engine.logic.lexer import Kind, tokens
from folkways.tools.lsp.words import Reading, Word, read

PROBE = "x"
"""Put at the cursor, so that there is always a word there to ask about."""

DIRECTIVES = {
    "#include": 'Loads shipped rules, as in `#include <core/law>.`, or your own: `"file.dl"`.',
    "#state": "Declares rows that effects change: `#state heat(person) -> number = 0.`",
    "#story": "A pattern in the chronicle: `#story payback(Wrong, Answer) :- ...`",
    "#table": 'Takes facts from a spreadsheet: `#table harm/4 from "harms.csv".`',
    "#defined": "Declares a predicate that may have no facts: `#defined outlaw/1.`",
    "#primitive": "Declares a predicate that the game supplies: `#primitive sees(+, -).`",
    "#replace": "Drops the earlier rules for a predicate: `#replace wary/2.`",
    "#test": 'A rule test: `#test "a name" { given ... expect ... }`',
    "#setup": "Steps for every test in the file, or with a name, for those that `use` it.",
    "#invariant": 'What must hold in a running town: `#invariant "a name" { expect ... }`',
}
STEPS = {
    "given": "Makes a fact hold: `given trait(ann, proud).`",
    "link": "Links two people: `link sibling(ann, bob).`",
    "act": "Makes something happen: `act gift(ann, bob) with amount = 5.`",
    "wait": "Lets days pass: `wait 30.`",
    "expect": "Fails the test unless the goal holds: `expect wary(ann, X) gives bob.`",
    "use": 'Takes the steps of a named `#setup`: `use "a feud".`',
    "force": "Settles a draw: `force lethal.`, `force not lethal.` or `force blame = bob.`",
}
INVARIANT_STEPS = ("setting", "people", "seeds", "days", "expect")
AFTER_A_GOAL = {
    "given": ("for",),
    "act": ("with",),
    "wait": ("days",),
    "expect": ("gives", "according to", "or", "with", "because", "saying"),
}
"""The keywords that can come later in each step."""
IN_A_RATE = ("at least", "at most", "exactly", "times a year", "on average")


def word_being_typed(text: str, offset: int) -> Word | None:
    """The word that would end at the cursor if `PROBE` were typed. There is none in a comment."""
    line = text.rfind("\n", 0, offset) + 1
    typed = text[line:offset] + PROBE
    *_, last = tokens(typed)
    above = [e for e in read(text).statements if e.start <= offset and e.block is None]
    if last.kind is Kind.SENTENCE:
        # The sentence needs a statement beneath it.
        words = Reading(f"{typed}\n{PROBE}.").words
        return next((_moved(each, line) for each in words if each.end == len(typed)), None)
    start = above[-1].start if above else 0
    typed = text[start:offset] + PROBE
    if typed.startswith("#include") and "<" in typed and ">" not in typed:
        typed += ">"
    words = Reading(typed).words
    is_last = words and start + words[-1].end == offset + len(PROBE)
    return _moved(words[-1], start) if is_last else None


def _moved(word: Word, by: int) -> Word:
    return replace(word, start=word.start + by, end=word.end + by)
