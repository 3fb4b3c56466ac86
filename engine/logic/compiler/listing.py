"""The lines and blocks of one Python function, and the code that they compile to."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from folkways.engine.logic.compiler.registers import LOCAL, reusing_names
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.sharing import UNSET, Sharing

_MAY_RAISE = re.compile(r"[\w)][(\[.]|[=!]=| in |:=")
_NO_BLOCK = nullcontext()


@dataclass(slots=True, eq=False)
class Line:
    """Its `text` can be changed, and lines put `before` it, once what follows it is known."""

    indent: int
    text: str
    site: Site
    before: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def _compiled(text: str) -> CodeType:
    """The same rules give the same text, as they do for a fork or after most edits."""
    code = compile(text, "<compiled rules>", "exec")
    for _ in ("outer", "rule"):
        code = next(each for each in code.co_consts if isinstance(each, CodeType))
    return code


class Listing:
    """Each line is put down to the `site` that is set when it is written."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._lines: list[Line] = []
        self._indent = 0
        self._sharing = Sharing[Line]()

    @property
    def size(self) -> int:
        return len(self._lines)

    def line(self, text: str) -> None:
        self._lines.append(Line(self._indent, text, self.site))

    def first_line(self, text: str) -> None:
        self._lines.insert(0, Line(0, text, self.site))

    def mentions(self, *names: str) -> bool:
        pattern = re.compile(rf"\b({'|'.join(names)})\b")
        return any(
            pattern.search(text) for each in self._lines for text in (each.text, *each.before)
        )

    def block(self, header: str) -> AbstractContextManager[None]:
        """For a `with`, which indents what is written in it."""
        self.line(f"{header}:")
        return self

    def when(self, tests: Sequence[str]) -> AbstractContextManager[None]:
        return self.block(f"if {' and '.join(tests)}") if tests else _NO_BLOCK

    def __enter__(self) -> None:
        self._indent += 1
        self._sharing.enter(self._lines[-1])

    def __exit__(self, *_: object) -> None:
        if self._sharing.leave() is self._lines[-1]:
            self.line("pass")
        self._indent -= 1

    def _without_flag(self, flag: str, start: int) -> str:
        """An expression for a flag that was cleared at line `start`, and is set by the lines since.

        If those end in nested tests that cannot raise, and nothing else sets it, the tests are
        taken out to be the expression.
        """
        lines = self._lines[start + 1 :]
        base = max((n for n, each in enumerate(lines) if each.indent == self._indent), default=0)
        chain, tests = lines[base:], [each.text[3:-1] for each in lines[base:-1]]
        if (
            not tests
            or chain[-1].text != f"{flag} = True"
            or any(each.indent != self._indent + n for n, each in enumerate(chain))
            or not all(each.text.startswith("if ") for each in chain[:-1])
            or any(map(_MAY_RAISE.search, tests))
            or any(flag in LOCAL.findall(each.text) for each in lines[:-1])
        ):
            return flag
        self._lines[start:] = lines[:base]
        return f"({' and '.join(tests)})"

    def _code(self, parameters: list[str], *, reuse: bool) -> tuple[CodeType, dict[int, Site]]:
        """The function's code, and the site of each of its lines. Its locals may `reuse` names."""
        unset: dict[Line, list[str]] = {}
        for header, name in self._sharing.unsettings():
            unset.setdefault(header, []).append(name)
        body, sites = [], []
        for each, following in zip(self._lines, [*self._lines[1:], None], strict=True):
            idle = each.text == "pass" and following and following.indent == each.indent
            texts = each.before if idle else (*each.before, each.text)
            for text in (" = ".join([*unset[each], UNSET]), *texts) if each in unset else texts:
                body.append(f"  {' ' * each.indent}{text}")
                sites.append(each.site)
        if reuse:
            body = reusing_names(body, len(LOCAL.findall(" ".join(parameters))))
        signature = f" def rule({', '.join(parameters)}):"
        heading = ["def outer():", " fuel = kept = 0", signature, "  nonlocal fuel"]
        code = _compiled("\n".join([*heading, *body, ""]))
        return code, dict(enumerate(sites, len(heading) + 1))
