"""Variables that are used once, or that lack their capital."""

import re
from collections import Counter
from collections.abc import Container, Iterator

from folkways.engine.domains import Domain, Domains, kinds
from folkways.engine.errors import near_name
from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend, respelt
from folkways.engine.logic.program import Atom, Rule, operands
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Clause, Const, Var
from folkways.engine.schema import Kind
from folkways.tools.lint.written import nodes


def used_once(clause: Clause, words: Container[str]) -> Iterator[Problem]:
    """One that spells one of the `words` was probably given its capital by mistake."""
    written = (clause.head, *(term for _, term in clause.details), *clause.body)
    variables = [each for each in nodes(written) if isinstance(each, Var)]
    counts = Counter(each.name for each in variables)
    for sentence in filter(None, (clause.sentence, clause.says)):
        counts.update(sentence.names)
    for var in variables:
        if counts[var.name] == 1 and not var.name.startswith("_"):
            near = near_name(var.name, [name for name in counts if name != var.name])
            word = var.name.lower()
            near = word if len(word) > 2 and word in words else near
            hint = f"did you mean `{near}`?" if near else f"write `_` or `_{var.name}` for anything"
            mends = (*respelt(var.span, near), Mend("_", var.span), Mend(f"_{var.name}", var.span))
            yield Problem(var.span, f"the variable `{var.name}` is used only once", hint, mends)


def looks_like_variable(constant: Const) -> bool:
    """Whether it is a bare letter such as `x` or `p2`."""
    return bool(re.fullmatch(r"[a-z]\d?", constant.span.text))


def in_lower_case(rule: Rule, domains: Domains, listed: Container[object]) -> Iterator[Problem]:
    """Bare words that recur as variables do, where one of them keeps the rule from ever firing.

    `listed` are the values in all the facts, which are surely meant as words.
    """
    conditions = rule.conditions
    everything = [*rule.head, *(term for _, term in rule.details)]
    everything += [arg for each in conditions for arg in operands(each)]
    words = [each for each in everything if isinstance(each, Const) and _is_bare(each)]
    counts = Counter(each.value for each in words if each.value not in listed)
    has_variables = any(isinstance(each, Var) and "#" not in each.name for each in everything)
    for atom in (each for each in conditions if isinstance(each, Atom)):
        for place, arg in enumerate(atom.args):
            if not isinstance(arg, Const) or counts[arg.value] < 2:
                continue
            if _is_misplaced(arg, domains.of(atom.predicate, place), has_variables):
                message = f"`{arg.value}` is a word and not a variable, so it matches only itself"
                meant = ", ".join(f"`{word.capitalize()}`" for word in counts if counts[word] > 1)
                hint = f"a variable starts with a capital: write {meant}"
                recurring = [each.span for each in words if counts[each.value] > 1]
                yield Problem(arg.span, message, hint, (_capitalised(rule.span, recurring),))
                return


def _capitalised(rule: Span, words: list[Span]) -> Mend:
    starts = {each.start for each in words}
    letters = enumerate(rule.text, rule.start)
    return Mend("".join(char.upper() if at in starts else char for at, char in letters), rule)


def _is_bare(constant: Const) -> bool:
    return isinstance(constant.value, str) and not constant.span.text.startswith('"')


def _is_misplaced(word: Const, held: Domain, has_variables: bool) -> bool:
    """A longer word, in a rule whose writer knows of capitals, may just await its facts."""
    if word.value in held:
        return False
    if kinds(held) & {Kind.NUMBER, Kind.EVENT} and len(held) == 1:
        return True
    if looks_like_variable(word):
        return not has_variables or kinds(held) <= {Kind.PERSON}
    return not has_variables and not kinds(held)
