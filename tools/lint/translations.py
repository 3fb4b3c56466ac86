"""What is wrong with a translation, or still to be done."""

from collections.abc import Iterator, Mapping

from folkways.engine.errors import near_name
from folkways.engine.text.ftl import Entry, FluentFile
from folkways.engine.text.language import VARIANT, Language
from folkways.engine.text.messages import BYSTANDERS, LANGUAGE, REVIEW, RULE, STALE
from folkways.engine.text.phrases import PHRASES
from folkways.tools.lint.findings import Finding
from folkways.tools.text import counted
from folkways.tools.translation.drafts import draft
from folkways.tools.translation.originals import Original

_LISTED = 10
_UPDATE = "run `folkways translate`"


def review(file: FluentFile, originals: Mapping[str, Original] | None) -> Iterator[Finding]:
    """With no `originals`, only what the file shows by itself.

    A file that names no language rewords a few messages, so none is missing from it. What is
    missing waits until there is no error, which it would bury.
    """
    language = Language([file])
    for fault in language.faults:
        yield Finding("error", "translation", fault.message, fault.file, fault.line)
    referred_to = {id for uses in language.uses.values() for id in uses.entries}
    for id, entry in language.entries.items():
        if entry.notes(REVIEW):
            hint = f"check the translation, then delete its `{REVIEW}` line"
            yield _warning(entry, "review", "was carried over from an earlier sentence", hint)
        if language.variables_of(id) is None and id != LANGUAGE and id not in referred_to:
            near = near_name(id, [*PHRASES, LANGUAGE, *_word_like(id, originals or {})])
            hint = f"did you mean `{near}`?" if near else ""
            yield _warning(entry, "stale", "is used by nothing", hint)
        elif id.startswith(RULE) and id in language.uses:
            yield from _of_sentence(entry, language, originals)
    if originals is not None and LANGUAGE in file.entries and not language.faults:
        yield from _missing(file, originals)


def _of_sentence(
    entry: Entry, language: Language, originals: Mapping[str, Original] | None
) -> Iterator[Finding]:
    used = {variable.partition("-")[0] for variable in language.uses[entry.id].variables}
    for name in language.variables_of(entry.id) or ():
        if name not in (*used, *BYSTANDERS) and f"${name}" not in entry.lead:
            hint = f"if that is meant, say so in a comment above it that has `${name}` in it"
            yield _warning(entry, "variable", f"leaves out `${name}`", hint)
    if originals is None:
        return
    if (original := originals.get(entry.id)) is None:
        if not entry.notes(STALE):
            hint = f"{_UPDATE}, which carries it over if the sentence was only edited"
            yield _warning(entry, "stale", "translates a sentence that no rule has", hint)
        return
    first, *others = entry.text.split("\n")
    if first not in draft(original) and set(others).intersection(_other_variants(original)):
        yield _warning(entry, "missing", "has a variant that is not translated", "")
    if not original.in_history and (extra := sorted(used.intersection(BYSTANDERS))):
        hint = "only the sentences of `reacts` and `buff` have it"
        yield _warning(entry, "variable", f"uses `${extra[0]}`, which will be nobody", hint)


def _other_variants(original: Original) -> list[str]:
    lines = draft(original).split("\n")
    return [line for line in lines if line.lstrip().startswith(f".{VARIANT}")]


def _missing(file: FluentFile, originals: Mapping[str, Original]) -> Iterator[Finding]:
    """A fresh file has hundreds, so the first few stand for all."""
    absent = [each for id, each in originals.items() if id not in file.entries]
    drafts = [each for id, each in file.entries.items() if id in originals and each.is_draft]
    for each in absent[:_LISTED]:
        message = f'there is no message for "{each.text}"'
        yield Finding("warning", "missing", message, file.name, hint=_UPDATE)
    if (more := len(absent) - _LISTED) > 0:
        message = f"there is none for {counted(more, 'more original')} either"
        yield Finding("warning", "missing", message, file.name, hint=_UPDATE)
    for entry in drafts[:_LISTED]:
        hint = "if it is right as it stands, delete the line that marks it"
        yield _warning(entry, "missing", "is not translated", hint)
    if (more := len(drafts) - _LISTED) > 0:
        message = f"is not translated, the first of {more:,} more"
        yield _warning(drafts[_LISTED], "missing", message, "")


def _word_like(id: str, originals: Mapping[str, Original]) -> list[str]:
    return [each for each in originals if not each.startswith(RULE) and id.lower() in each]


def _warning(entry: Entry, code: str, message: str, hint: str) -> Finding:
    return Finding("warning", code, f"`{entry.id}` {message}", entry.file, entry.line, hint=hint)
