"""Brings a Fluent file up to date. It adds messages and edits its own marks, and nothing else."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from itertools import groupby

from folkways.engine.errors import InputError
from folkways.engine.text.ftl import Entry, FluentFile
from folkways.engine.text.language import locale_of
from folkways.engine.text.messages import LANGUAGE, REVIEW, RULE, SOURCE, STALE, TO_DO, digest
from folkways.engine.text.templates import parse
from folkways.tools.text import counted
from folkways.tools.translation.drafts import draft
from folkways.tools.translation.originals import Original

_ALIKE = 0.75  # The share of their letters that an edited sentence has in common with the old one.
_LONGEST = 1000  # that is compared, which takes quadratic time
_NOTE = "# Use:"
_GONE = f"{STALE} no rule has this sentence now. It still serves saves that hold it."
_HEADER = f"""\
### Type over each message that is marked "To translate", and keep its id and its Source line.
### `{{ $X }}` is a name, a word or a number; `$X-gender` is female, male or other.
### Run `folkways translate` again after the rules change, and `folkways check` to find slips.

{LANGUAGE} = """


def updated(file: FluentFile, originals: Mapping[str, Original], language: str) -> str:
    """The new text of a file, which is empty if there is none yet."""
    if file.faults:
        raise InputError("\n".join([*map(str, file.faults), f"{file.name} was left as it is"]))
    head = _head(file, language)
    kept = [_revised(entry, originals.get(entry.id), file) for entry in file.entries.values()]
    text = "".join([head, *kept, file.tail]).rstrip("\n") + "\n"
    # What an earlier run marked as stale had its chance then, but a sentence may be edited back.
    earlier = {
        entry: file.sources[id]
        for id, entry in file.entries.items()
        if id in file.sources and id not in originals and not entry.is_draft
    }
    new = [each for each in originals.values() if each.id not in file.entries]
    for section, group in groupby(new, key=lambda each: each.section):
        text += f"\n## {' '.join(section.split())}\n"
        text += "".join(f"\n{_added(each, earlier)}\n" for each in group)
    return text.lstrip("\n")


def progress(file: FluentFile, originals: Mapping[str, Original]) -> str:
    present = [entry for id, entry in file.entries.items() if id in originals]
    drafts = sum(each.is_draft for each in present)
    doubtful = sum(bool(each.notes(REVIEW)) and not each.is_draft for each in present)
    counts = {
        "translated": len(present) - drafts - doubtful,
        "to translate": len(originals) - len(present) + drafts,
        "to review": doubtful,
        "stale": sum(id.startswith(RULE) and id not in originals for id in file.entries),
    }
    parts = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
    return f"{file.name}: {counted(len(originals), 'message')}; {parts}"


def _head(file: FluentFile, language: str) -> str:
    wanted = locale_of(language)
    if (entry := file.entries.get(LANGUAGE)) is None:
        return f"{_HEADER}{str(wanted).replace('_', '-')}\n" + "\n" * bool(file.text)
    if locale_of(said := entry.text.partition("=")[2]) != wanted:
        raise InputError(f"{file.name}:{entry.line}: is in `{said.strip()}`, and not `{language}`")
    return ""


def _revised(entry: Entry, original: Original | None, file: FluentFile) -> str:
    """A draft that is no longer needed goes, and leaves whatever else was written above it."""
    if entry.is_draft:
        if original:
            return _with_source(entry.lead, entry, original, file) + entry.text
        lead = _without(entry.lead, (SOURCE, _NOTE, TO_DO)).rstrip("\n")
        return lead + "\n" * bool(lead)
    lead = _without(entry.lead, (TO_DO, STALE) if original else (TO_DO,))
    if original:
        lead = _with_source(lead, entry, original, file)
    elif entry.id.startswith(RULE) and not entry.notes(STALE):
        lead += f"{_GONE}\n"
    return lead + entry.text


def _with_source(lead: str, entry: Entry, original: Original, file: FluentFile) -> str:
    lost = entry.id.startswith(RULE) and entry.id not in file.sources
    return f"{lead}{SOURCE} {original.text}\n" if lost else lead


def _without(lead: str, marks: tuple[str, ...]) -> str:
    return "\n".join(line for line in lead.split("\n") if not line.startswith(marks))


def _added(original: Original, earlier: Mapping[Entry, str]) -> str:
    lines = [f"{_NOTE} {original.note}"] * bool(original.note)
    if original.id.startswith(RULE):
        lines.append(f"{SOURCE} {original.text}")
        if old := _most_like(original.text, earlier):
            lines += [*_remarks(old), f"{REVIEW} this translated: {earlier[old]}"]
            text = _renamed(old.text.removeprefix(old.id), parse(earlier[old])[1], original.names)
            return "\n".join([*lines, original.id + text])
    text = draft(original)
    return "\n".join([*lines, f"{TO_DO} [{digest(text)}]", text])


def _remarks(entry: Entry) -> Iterable[str]:
    """The translator's own comment, directly above a message."""
    lines = entry.lead.rpartition("\n\n")[2].split("\n")
    marks = (SOURCE, _NOTE, TO_DO, REVIEW, STALE)
    return [line for line in lines if line.startswith("# ") and not line.startswith(marks)]


def _most_like(text: str, earlier: Mapping[Entry, str]) -> Entry | None:
    best, found = _ALIKE, None
    matcher = SequenceMatcher(None, "", _shape(text), autojunk=False)
    for entry, old in earlier.items():
        matcher.set_seq1(_shape(old))
        if matcher.quick_ratio() >= best and (ratio := matcher.ratio()) >= best:
            best, found = ratio, entry
    return found


def _shape(text: str) -> str:
    """A variable counts as one letter, and a new variant does not make it another sentence."""
    return re.sub(r"\{[^{}]*\}", "\0", text.partition("{|}")[0].strip()[:_LONGEST]).lower()


def _renamed(text: str, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    """Variables that were renamed in the same edit are matched up in their order."""
    gone, come = [n for n in old if n not in new], [n for n in new if n not in old]
    names = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}
    return re.sub(r"(?<=\$)\w+", lambda name: names.get(name[0], name[0]), text)
