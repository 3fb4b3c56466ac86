"""Which shipped names are open to each of the user's files.

A module is a shipped file that opens some names: its `#state`s, and those after `#open`. They reach
the files that include it, directly or through the user's own includes, and go no further through
other shipped files. In any other file, a name that a module defines is free for the user's own use.
So is one that a shipped file defines if it includes a module, as a setting's further files do.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeGuard

from folkways.engine.logic.bundle import Bundle, shipped_core
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.lexer import code_tokens
from folkways.engine.logic.scan import statement_spans
from folkways.engine.logic.source import Source, whole
from folkways.engine.logic.syntax import Declaration, Statement

Opened = Mapping[str, frozenset[str]]

MODULE_PRIMITIVES = frozenset(
    {"left_town", "out_of_focus", "buys", "stock", "was_secret"}
    | {"chronicle", "chronicle_detail", "led_to", "story"}
)
"""Standard primitives that belong to a module, whether or not its file is loaded."""


def _opens_a_name(statement: Statement) -> TypeGuard[Declaration]:
    opening = isinstance(statement, Declaration) and statement.kind in ("open", "state")
    return opening and statement.span.source.shipped


def opened_names(bundle: Bundle, statements: Iterable[Statement]) -> Opened:
    """By each file's name in the bundle."""
    opens: dict[str, set[str]] = {}
    for each in statements:
        if _opens_a_name(each):
            opens.setdefault(each.span.source.portable, set()).add(each.name)
    includers: dict[str, list[str]] = {}
    for name, file in bundle.files.items():
        for included in () if file.shipped else file.includes.values():
            includers.setdefault(included, []).append(name)
    opened: dict[str, frozenset[str]] = {}
    for module, names in opens.items():
        reached, pending = set[str](), [module]
        while pending:
            fresh = set(includers.get(pending.pop(), ())) - reached
            reached |= fresh
            pending += fresh
        opened |= {file: opened.get(file, frozenset()) | names for file in reached}
    return opened


def enclosing_files(bundle: Bundle, statements: Iterable[Statement]) -> set[str]:
    """The modules, and the shipped files that include one, by their names in the bundle."""
    found = {each.span.source.portable for each in statements if _opens_a_name(each)}
    shipped = {name: file.includes.values() for name, file in bundle.files.items() if file.shipped}
    while fresh := {name for name in shipped.keys() - found if found.intersection(shipped[name])}:
        found |= fresh
    return found


def include_hint(name: str, *, states_only: bool = False) -> str:
    """For a name that the rules lack: how to include it, if a core module has it."""
    found = including(name, states_only=states_only)
    return f"if you mean the shipped `{name}`, add `{found[0].text}`" if found else ""


@lru_cache(maxsize=256)
def including(name: str, *, states_only: bool = False) -> tuple[Mend, ...]:
    """The mend of including the core module that has the name, if there is one."""
    for directive in ("#state",) if states_only else ("#state", "#open"):
        found = {m: text for m, text in shipped_core().items() if _declares(text, directive, name)}
        if found:  # One that includes others may open their names again.
            module = min(found, key=lambda each: found[each].count("#include"))
            return (Mend(f"#include {module}."),)
    return ()


def _declares(text: str, directive: str, name: str) -> bool:
    """Only the directives are read, since parsing all the core would be slow."""
    for span in statement_spans(whole("", text)) if name in text else ():
        if span.text.startswith(directive):
            _, *words = (each.text for each in code_tokens(span.text))
            if name in (words[:1] if directive == "#state" else words):
                return True
    return False


def means_shipped(name: str, source: Source, opened: Opened) -> bool:
    """Whether a name in this file is the shipped one, even if the user has one of their own."""
    return source.shipped or name in opened.get(source.scope.portable, ())
