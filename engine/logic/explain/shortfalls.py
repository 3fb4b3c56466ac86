"""Failed comparisons and arithmetic: the value that was found, and the one that is needed."""

from dataclasses import replace
from numbers import Real

from folkways.engine.logic.explain.attempts import Attempt
from folkways.engine.logic.explain.proofs import Link, Proofs, as_written, oriented, place, term_of
from folkways.engine.logic.explain.search import Env, Trail, value_of, values_of
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording, in_words
from folkways.engine.logic.program import Atom, Compare, Compute, Operand, Row, Rule
from folkways.engine.logic.syntax import Arithmetic, Call, Const, Term, Var
from folkways.engine.logic.values import ARITHMETIC
from folkways.engine.text import phrases


class Shortfalls:
    def __init__(self, wording: Wording, proofs: Proofs) -> None:
        self._wording = wording
        self._proofs = proofs

    def demand(self, result: Operand, attempt: Attempt) -> tuple[str, object] | None:
        """What a comparison that was never tried asks of `result`, in symbols and in words."""
        env = attempt.trail.env
        for compare in attempt.untried:
            if isinstance(compare, Compare):
                subject, op, other = oriented(compare)
                if subject == result and (isinstance(other, Const) or other.name in env):
                    wanted = self._wording.spoken(value_of(other, env), other.span)
                    return f"{op} {self._wording.operand(other, env)}", self._wanted(op, wanted)
        return None

    def _wanted(self, op: str, value: object) -> object:
        return value if op == "=" else self._wording.voice.say(phrases.COMPARISONS[op], value=value)

    def of_computation(
        self, compute: Compute, value: object, env: Env, own: list[Link], rule: Rule
    ) -> Step:
        """Arithmetic or a built-in function whose `value` is undefined, or not the one needed."""
        wording = self._wording

        def applied(*args: Term) -> str:
            if compute.op in ARITHMETIC:
                return wording.term(Arithmetic(compute.op, args[0], args[1], compute.span), env)
            return wording.term(Call(compute.op, args, compute.span), env)

        term = applied(*map(as_written, compute.args))
        if value is None:
            values = applied(*compute.args)
            text = f"{term} is undefined" + (f" ({values})" if values != term else "")
        else:
            text = f"{term} is {wording.value(value)}, needs {wording.operand(compute.result, env)}"
        steps = self._proofs.of_parts(own, rule)
        return Step("comparison", False, text, *place(compute.written), steps=steps)

    def of_result(self, atom: Atom, rows: tuple[Row, ...], env: Env, rule: Rule) -> Step:
        """A function that has a value, but not the one that it was said to equal."""
        wording, actual, wanted = self._wording, rows[0][-1], value_of(atom.args[-1], env)
        proof = self._proofs.of_row(atom, rows[0], rule)
        where = atom.args[-1].span
        results = " or ".join(wording.value(row[-1], where) for row in rows)
        say, thing = wording.voice.say, in_words(proof.predicate or "")
        spoken = proof.sentence or say(
            phrases.THING_IS if thing else phrases.IT_IS,
            thing=thing,
            value=wording.spoken(actual, where),
        )
        return Step(
            "comparison",
            False,
            f"{wording.atom(atom, env)} is {results}, needs {wording.value(wanted, where)}",
            *place(atom),
            predicate="=",
            args=(actual, wanted),
            sentence=say(phrases.FALLS_SHORT, found=spoken, wanted=wording.spoken(wanted, where)),
            steps=(proof,),
        )

    def of_comparison(self, compare: Compare, trail: Trail, own: list[Link], rule: Rule) -> Step:
        env, wording = trail.env, self._wording
        subject, op, other = oriented(compare)
        actual, wanted = values_of((subject, other), env)
        name, spoken, proof = self._subject(subject, trail, rule)
        where = subject.span
        needs = self._proofs.described(other, env)
        shown = wording.value(actual, where)
        text = f"{name} is {shown}, needs {'' if op == '=' else f'{op} '}{needs}"
        say, has, lacks = wording.voice.say, *(wording.spoken(v, where) for v in (actual, wanted))
        found = spoken or say(phrases.HAS, value=has)
        sentence = say(phrases.FALLS_SHORT, found=found, wanted=self._wanted(op, lacks))
        if op == "!=" and not isinstance(other, Const):
            text = (
                f"{wording.term(compare.written, {})}, but both are {wording.value(actual, where)}"
            )
            sentence = say(phrases.NEEDS, what=say(phrases.OTHER_THAN, person=has))
        elif op == "=" and not spoken and not isinstance(actual, Real):
            sentence = say(phrases.NEEDS, what=say(phrases.THING_IS, thing=has, value=lacks))
        if isinstance(subject, Const):
            text = f"{name} {op} {needs}"
        note = ""
        if op not in ("=", "!=") and isinstance(actual, Real) != isinstance(wanted, Real):
            note = "a number cannot be ordered against anything else"
        steps = self._proofs.of_parts(own, rule)
        if proof and proof.kind != "rule" and proof.steps and not term_of(subject):
            steps = (proof, *steps)  # An earlier condition read the number, and has its account.
        return Step(
            "comparison",
            False,
            text,
            *place(compare.written),
            predicate=op,
            args=(actual, wanted),
            sentence=sentence,
            note=note,
            steps=steps,
        )

    def _subject(self, subject: Operand, trail: Trail, rule: Rule) -> tuple[str, str, Step | None]:
        """What a compared value is, for the designer, and with the value, for the player.

        A number that came last in an atom is named after it, as in `valence(ann, bob)`, and
        comes with that atom's proof. The player's words are empty if nothing names it.
        """
        env, wording = trail.env, self._wording
        value, term = value_of(subject, env), term_of(subject)
        name = wording.term(term, env) if term else wording.term(subject, {})
        words = in_words(name) if isinstance(subject, Var) and not term else ""
        proof = None
        for step, _ in trail.links():
            atom = step.condition
            if isinstance(atom, Atom) and atom.args[-1:] == (subject,):
                produced = len(atom.args) - 1 not in step.given and isinstance(value, Real)
                if atom.as_function or produced:
                    name = wording.atom(replace(atom, as_function=True), env).removesuffix("()")
                    proof = self._proofs.of_atom(atom, env, rule)
                    if proof.sentence:
                        return name, proof.sentence, proof
                    words = words or in_words(proof.predicate or "")
                    break
        said = wording.spoken(value, subject.span)
        return name, words and wording.voice.say(phrases.THING_IS, thing=words, value=said), proof
