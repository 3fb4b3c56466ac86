"""Turns the nearest attempts into steps that give the actual values."""

from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.explain.attempts import Attempt, Attempts, Failure
from folkways.engine.logic.explain.causes import is_state
from folkways.engine.logic.explain.proofs import (
    Link,
    Proofs,
    outer,
    place,
)
from folkways.engine.logic.explain.search import (
    Env,
    Search,
    Trail,
    question_of,
    unsteady,
    values_of,
)
from folkways.engine.logic.explain.shortfalls import Shortfalls
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording, named
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Not,
    Or,
    Predicate,
    Row,
    Rule,
    walk,
)
from folkways.engine.logic.syntax import Const, Var

_SIMILAR = 3


class Misses:
    def __init__(self, search: Search, wording: Wording, proofs: Proofs) -> None:
        self._search = search
        self._wording = wording
        self._proofs = proofs
        self._predicates = search.loaded.program.predicates
        self._built: dict[Attempt, Step] = {}
        self._shortfalls = Shortfalls(wording, proofs)

    def of_goal(self, rule: Rule, bindings: Env) -> tuple[Step, ...]:
        attempt = Attempts(self._search).at_goal(rule, bindings)
        if attempt is None:
            raise unsteady(rule)
        steps, note = list(self._conditions(attempt)), self._note(attempt)
        stopped = [step.holds for step in steps].index(False)
        steps[stopped] = replace(
            steps[stopped], note="; ".join(filter(None, (steps[stopped].note, note)))
        )
        return tuple(steps)

    def _conditions(self, attempt: Attempt) -> tuple[Step, ...]:
        """A step for each written condition: met, failed or not tried."""
        links, env = attempt.trail.links(), attempt.trail.env
        failed = {each.step.condition.written: each for each in reversed(attempt.failures)}
        untried = {condition.written for condition in attempt.untried}
        steps: list[Step] = []
        tops = {condition.written: condition for condition in attempt.body}
        for written in sorted(tops, key=lambda each: each.span.start):
            inside = {written, *(each.written for each in walk((tops[written],)))}
            own = [link for link in links if link[0].condition.written in inside]
            if written in failed:
                steps.append(self._failure(failed[written], own, attempt))
            elif written in untried:
                text = self._wording.term(written, env)
                steps.append(Step("untried", None, text, *place(written)))
            else:
                steps += self._proofs.of_links(own, attempt.rule)
        return tuple(steps)

    def _attempt(self, attempt: Attempt, of_rule: bool) -> Step:
        if attempt not in self._built:
            rule, env, wording = attempt.rule, attempt.trail.env, self._wording
            if of_rule:
                head = ", ".join(wording.operand(arg, env) for arg in rule.head)
                step = Step(
                    "rule",
                    False,
                    f"{rule.name}({head})" if head else rule.name,
                    *place(rule),
                    predicate=rule.name,
                    sentence=wording.sentence(rule.sentence, env),
                    says=wording.sentence(rule.says, env),
                )
            else:
                text = wording.conditions(attempt.body, env)
                step = Step("branch", False, text, *place(attempt.body[0].written))
            self._built[attempt] = replace(
                step,
                bindings=named(env),
                applies=attempt.applies,
                note=self._note(attempt),
                steps=self._conditions(attempt),
            )
        return self._built[attempt]

    def _note(self, attempt: Attempt) -> str:
        if attempt.barred_by:
            written = attempt.barred_by.step.condition.written
            return f"it needs {self._wording.term(written, attempt.barred_by.trail.env)}"
        if not attempt.exhaustive:
            return f"nearest of the first {attempt.rivals:,} tries"
        return f"nearest of {attempt.rivals:,} tries" if attempt.rivals > 1 else ""

    def _failure(self, failure: Failure, own: list[Link], attempt: Attempt) -> Step:
        """`own` holds the functions and aggregates within the condition that did have values."""
        condition, env, wording = failure.step.condition, failure.trail.env, self._wording
        rule, where = attempt.rule, place(condition.written)
        match condition:
            case Atom():
                return self._missing(condition, failure, attempt)
            case Compare():
                return self._shortfalls.of_comparison(condition, failure.trail, own, rule)
            case Not():
                found = next(self._search.solve(failure.step.inner[0], Trail(env), rule))
                text = wording.term(condition.written, outer(condition, env))
                steps = self._proofs.of_links(found.links(), rule)
                return Step("negation", False, text, *where, steps=steps)
            case Or():
                text = wording.term(condition.written, outer(condition, env))
                steps = tuple(self._attempt(each, of_rule=False) for each in failure.inside)
                return Step("or", False, text, *where, steps=steps)
            case Aggregate():
                step = self._proofs.of_aggregate(failure.step, env, rule)
                wanted = f", needs {wording.operand(condition.result, env)}" if step.holds else ""
                return replace(step, holds=False, text=step.text + wanted)
            case Compute():
                value = self._search.result(failure.step, env, rule)
                return self._shortfalls.of_computation(condition, value, env, own, rule)
            case Chance():
                (step,) = self._proofs.of_parts([(failure.step, env)], rule)
                return replace(step, steps=self._proofs.of_parts(own, rule))

    def _missing(self, atom: Atom, failure: Failure, attempt: Attempt) -> Step:
        env, wording, predicate = failure.trail.env, self._wording, self._predicates[atom.predicate]
        env = {name: env[name] for name in failure.step.bound if name in env}
        similar = self._similar(failure, attempt.rule)
        _, given, values = question = question_of(atom, failure.step, env)
        self._search.unmet.setdefault((atom, attempt.rule), {})[question] = None
        asked = dict(zip(given, values, strict=True))
        behind = self._proofs.causes.of_absence(predicate, asked)
        if atom.as_function and similar:
            step = self._shortfalls.of_result(atom, similar[:_SIMILAR], env, attempt.rule)
            return replace(step, steps=(*step.steps, *behind))
        instead = self._instead(atom, asked, similar, attempt.rule)
        if instead and predicate.internal:
            behind = ()  # The row holds, though not with this event or these days.
        attempts = tuple(self._attempt(each, of_rule=True) for each in failure.inside)
        text, note = wording.atom(atom, env), failure.note
        result = atom.args[-1] if atom.args else None
        demand = self._shortfalls.demand(result, attempt) if result else None
        spoken = {**env, result.name: demand[1]} if demand and isinstance(result, Var) else env
        sentence = attempts[0].sentence if attempts else wording.primitive_sentence(atom, spoken)
        starters = (each for each in behind if each.predicate == "starts" and each.applies)
        sentence = sentence or next(filter(None, (each.sentence for each in starters)), None)
        if atom.as_function:
            text += " has no value" + (f", needs {demand[0]}" if demand else "")
        elif instead:
            behind = (replace(instead, note="holds instead"), *behind)
        elif similar:
            facts = [wording.fact(predicate.key, row) for row in similar[:_SIMILAR]]
            note = f"there is {', '.join(facts)}" + (", ..." if len(similar) > _SIMILAR else "")
        elif not attempts and not note and is_state(predicate):
            note = "" if any(each.kind == "effect" for each in behind) else "no rule starts it"
            if len(failure.step.given) == predicate.arity and (
                listed := predicate.starting.get(values_of(atom.args, env))
            ):
                note = f"the fact at line {listed.line} counts only when the state is first loaded"
        elif not attempts and not note:
            note = "no rule or fact fits these arguments" if predicate.rules else "no such fact"
        return Step(
            "missing",
            False,
            text,
            *place(atom),
            predicate=predicate.name,
            args=values_of(atom.args, env) if len(failure.step.given) == predicate.arity else (),
            bindings=named(env),
            rows=similar[:_SIMILAR],
            sentence=sentence,
            note=note,
            wanted=demand[0] if demand else None,
            steps=(*attempts, *behind),
        )

    def _instead(
        self, atom: Atom, asked: dict[int, Any], similar: tuple[Row, ...], rule: Rule
    ) -> Step | None:
        """The proof of a row that is in the missing one's place, where there is more to say."""
        predicate = self._predicates[atom.predicate]
        if not similar or not (predicate.internal or _has_one_value(predicate)):
            return None
        key = similar[0][: -2 if predicate.internal else -1]
        if any(place in asked and asked[place] != value for place, value in enumerate(key)):
            return None
        proof = self._proofs.of_row(atom, similar[0], rule)
        return proof if is_state(predicate) or (proof.kind != "rule" and proof.steps) else None

    def _similar(self, failure: Failure, rule: Rule) -> tuple[Row, ...]:
        """A few rows that differ from the missing one in the argument most likely to be off."""
        atom, given = failure.step.condition, failure.step.given
        assert isinstance(atom, Atom)
        predicate = self._predicates[atom.predicate]
        keyed = is_state(predicate) and _has_one_value(predicate) and len(given) == predicate.arity
        if atom.as_function or keyed:
            loose = [predicate.arity - 1] if predicate.arity - 1 in given else []
        elif predicate.rules or len(given) < 2:
            loose = []
        else:
            loose = [i for i in given if isinstance(atom.args[i], Const)] or list(given)
        if not loose:
            return ()
        fewer = replace(failure.step, given=tuple(i for i in given if i != loose[-1]))
        if not self._search.loaded.planner.answerable(predicate.key, fewer.given):
            return ()
        try:
            rows = self._search.rows(question_of(atom, fewer, failure.trail.env), atom, rule)
            # A variable that is written twice must have one value, even in a near miss.
            free = [(i, arg.name) for i, arg in enumerate(atom.args) if isinstance(arg, Var)]
            pairs = combinations([each for each in free if each[0] not in given], 2)
            twins = [(i, j) for (i, one), (j, other) in pairs if one == other]
            fitting = (row for row in rows if all(row[i] == row[j] for i, j in twins))
            return tuple(dict.fromkeys(islice(fitting, _SIMILAR + 1)))
        except RuleError:  # the rules never asked this, so its faults are not theirs
            return ()


def _has_one_value(predicate: Predicate) -> bool:
    """Whether its primitive has at most one last argument for each choice of the others."""
    modes = predicate.primitive.modes if predicate.primitive else ()
    return any(mode.single and mode.outputs == (predicate.arity - 1,) for mode in modes)
