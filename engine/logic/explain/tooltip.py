"""An explanation as a few lines for the player, from the sentences that the designer wrote."""

from collections.abc import Iterable, Iterator
from functools import partial

from folkways.engine.logic.explain.tree import Step, Tree
from folkways.engine.text import phrases
from folkways.engine.text.voice import Voice

_LINES = 6
_LEVELS = 3
_WAYS = 2

Line = tuple[int, str]


def as_tooltip(explanation: Tree, in_character: bool) -> str:
    steps = explanation.steps
    if in_character:
        return " ".join(list(dict.fromkeys(_said(steps)))[:_LINES])
    if explanation:
        lines = list(_reasons(steps, 0)) or [(0, explanation.goal)]
    else:
        # The player knows what they asked for, so start from what its nearest rule lacks.
        asked = steps[0].attempts if len(steps) == 1 and steps[0].kind == "missing" else ()
        lines = list(_wants(asked[0].steps if asked else steps, 0, True, set(), explanation.voice))
    return _fit(lines)


def _fit(lines: list[Line]) -> str:
    """Drops repeats, and then the finest detail until the rest fits."""
    levels: dict[str, int] = {}
    for level, text in lines:
        levels.setdefault(text, level)
    kept = set(sorted(levels, key=levels.__getitem__)[:_LINES])
    return "\n".join("  " * level + text for text, level in levels.items() if text in kept)


def _reasons(steps: Iterable[Step], top: int) -> Iterator[Line]:
    """The sentences of a proof. A step without one gives way to those beneath it.

    A rule's sentence speaks for the game's facts beneath it, except for values that it compared.
    """
    seen: set[Step] = set()
    pending = [(top, step, False) for step in steps][::-1]
    while pending:
        level, step, compared = pending.pop()
        if step not in seen and level < _LEVELS and step.kind not in ("history", "past"):
            seen.add(step)
            if step.sentence and (step.kind in ("rule", "cause") or compared or level == top):
                yield level, step.sentence
                level += 1
            pending += [(level, each, step.kind == "comparison") for each in reversed(step.steps)]


def _wants(
    steps: Iterable[Step], level: int, insist: bool, seen: set[Step], voice: Voice
) -> Iterator[Line]:
    """What the unmet conditions need. With `insist`, even one that has no sentence gets a line.

    Beneath a need come only amounts and obstacles: how else it could be met is the rules' business.
    """
    needs, blocked = (partial(voice.say, each) for each in (phrases.NEEDS, phrases.BLOCKED))
    for step in steps:
        if step.holds is not False or level >= _LEVELS:
            continue
        lines: list[Line] = []
        bare = step.text
        match step.kind:
            case "comparison" if step.sentence and not (level and step.predicate == "!="):
                lines = [(level, step.sentence)]
            case "chance":
                bare = needs(what=voice.say(phrases.LUCK))
            case "negation" if [each.kind for each in step.steps] == ["chance"]:
                bare = needs(what=voice.say(phrases.LUCK))
            case "negation":
                bare = blocked(what=", ".join(each.text for each in step.steps) or step.text)
                for depth, text in _reasons(step.steps, level):
                    lines.append((depth, blocked(what=text) if depth == level else text))
            case "missing":
                bare = needs(what=step.text)
                if step.sentence and (not level or step.wanted is not None):
                    lines = [(level, needs(what=step.sentence))]
                if (attempts := step.attempts) and attempts[0] not in seen:
                    seen.add(attempts[0])
                    lines += _wants(attempts[0].steps, level + len(lines), False, seen, voice)
            case "or":
                for way in step.steps[:_WAYS]:
                    wanted = list(_wants(way.steps, level, insist, seen, voice))
                    if lines and wanted:
                        before, _, after = needs(what="\0").partition("\0")
                        what = wanted[0][1].removeprefix(before).removesuffix(after)
                        wanted[0] = level, voice.say(phrases.OR_ELSE, what=what)
                    lines += wanted
        yield from lines or ([(level, bare)] if insist else [])


def _said(steps: Iterable[Step]) -> Iterator[str]:
    """The outermost `%!says` of a proof, or of whatever blocked the nearest miss."""
    steps = list(steps)
    missed = any(step.holds is False for step in steps)
    seen: set[Step] = set()
    pending = [step for step in reversed(steps) if not missed or step.holds is False]
    while pending:
        step = pending.pop()
        if step in seen:
            continue
        seen.add(step)
        if step.holds and step.says:
            yield step.says
        elif step.kind in ("missing", "or"):
            nearest = step.attempts[0].steps if step.attempts else ()
            pending += [each for each in reversed(nearest) if each.holds is False]
        elif step.holds or step.kind == "negation":
            pending += reversed(step.steps)
