"""What is wrong with a translation, or still to be done."""

from collections.abc import Iterator, Mapping, Sequence

from folkways.engine.errors import near_name
from folkways.engine.text.ftl import Entry, FluentFile
from folkways.engine.text.language import VARIANT, Language
from folkways.engine.text.messages import BYSTANDERS, LANGUAGE, REVIEW, RULE, STALE, TO_DO
from folkways.engine.text.phrases import PHRASES
from folkways.tools.lint.findings import MISSING, Finding
from folkways.tools.text import counted
from folkways.tools.translation.drafts import draft
from folkways.tools.translation.originals import Original

_LISTED = 3
_UPDATE = "run `folkways translate`"


def review(file: FluentFile, originals: Mapping[str, Original] | None) -> Iterator[Finding]:
    """With no `originals`, only what the file shows by itself.

    A file that names no language rewords a few messages, so none is missing from it.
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
    if originals is not None and LANGUAGE in file.entries:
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
        yield _warning(entry, MISSING, "has a variant that is not translated", "")
    if not original.in_history and (extra := sorted(used.intersection(BYSTANDERS))):
        hint = "only the sentences of `reacts` and `buff` have it"
        yield _warning(entry, "variable", f"uses `${extra[0]}`, which will be nobody", hint)


def _other_variants(original: Original) -> list[str]:
    lines = draft(original).split("\n")
    return [line for line in lines if line.lstrip().startswith(f".{VARIANT}")]


def _missing(file: FluentFile, originals: Mapping[str, Original]) -> Iterator[Finding]:
    """A fresh file has hundreds, so one finding sums up each sort."""
    absent = [f'"{each.text}"' for id, each in originals.items() if id not in file.entries]
    drafts = [each for id, each in file.entries.items() if id in originals and each.is_draft]
    if absent:
        message = f"there is no message for {_some(absent)}"
        yield Finding("warning", MISSING, message, file.name, hint=_UPDATE)
    if drafts:
        ids = _some([f"`{each.id}`" for each in drafts])
        message = f"{counted(len(drafts), 'message')} still to translate: {ids}"
        hint = f"search for `{TO_DO}`, and delete that line where the draft is right as it stands"
        yield Finding("warning", MISSING, message, file.name, drafts[0].line, hint=hint)


def _some(items: Sequence[str]) -> str:
    more = len(items) - _LISTED
    return ", ".join(items[:_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _word_like(id: str, originals: Mapping[str, Original]) -> list[str]:
    return [each for each in originals if not each.startswith(RULE) and id.lower() in each]


def _warning(entry: Entry, code: str, message: str, hint: str) -> Finding:
    return Finding("warning", code, f"`{entry.id}` {message}", entry.file, entry.line, hint=hint)
