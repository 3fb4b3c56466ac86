"""Checks explanations step by step, against the program's own rules and its brute-force model.

It reads only a step's data, never its text, and uses nothing of the engine.
"""

from collections import Counter

from differential import dice
from differential.model import Model, compare, fold
from differential.programs import Aggregate, Atom, Chance, Compare, Not, Rule


class BadStep(AssertionError):
    pass


def require(condition, step, fault):
    if not condition:
        raise BadStep(f"{step!r} {fault}")


class Evidence(Model):
    """Knows only what some steps establish, so a body holds here only if they are enough."""

    def __init__(self, model, steps):
        self.model = model
        self.facts = {name: set() for name in model.facts}
        self.negated = False
        self.aggregates = []
        self.chances = set()
        pending = list(steps)
        for step in pending:
            if step.kind == "comparison":
                pending += step.steps
            elif step.kind == "aggregate":
                self.aggregates.append(step)
            elif step.kind == "chance":
                self.chances.add(step.args)
            elif step.kind == "negation":
                self.negated = True
            elif step.predicate != "wrap":
                self.facts[step.predicate].add(step.args)

    def meet(self, condition, env):
        if isinstance(condition, Not):
            if self.negated:
                yield from self.model.meet(condition, env)
        elif isinstance(condition, Chance):
            if self.chances.intersection(self.rows((condition.probability, *condition.keys), env)):
                yield env
        elif isinstance(condition, Aggregate):
            rows, results = self.model.counted(condition, env), self.model.results(condition, env)
            for step in self.aggregates:
                same = step.predicate == f"#{condition.op}" and step.args[0] in results
                if same and self.tallies(step, condition, rows, env):
                    yield from super().meet(Compare("=", condition.result, step.args[0]), env)
        else:
            yield from super().meet(condition, env)

    def tallies(self, step, aggregate, rows, env):
        """Whether the step has exactly these rows, and proves each of those that it goes into."""
        return (
            Counter(step.rows) == Counter(rows)
            and bool(step.steps) == bool(rows)
            and all(
                row.args in Evidence(self.model, row.steps).counted(aggregate, env)
                for row in step.steps
            )
        )


class Checker:
    def __init__(self, program, model):
        self.program = program
        self.model = model
        self.lines = dict(enumerate(program.lines(), 1))

    def check(self, explanation, question):
        """Returns the number of steps checked."""
        answers = self.model.answers(question)
        require(explanation.answers == len(answers), explanation, "miscounts the answers")
        done = set()
        for root in explanation.steps:
            self.step(root, (), done)
        if answers:
            row = tuple(explanation.bindings[name] for name in question.free)
            shown = Evidence(self.model, explanation.steps).answers(question)
            require(row in shown, explanation, "does not follow from its steps")
        else:
            stopped = any(step.holds is False for step in explanation.steps)
            require(stopped, explanation, "names no failure")
        return len(done)

    def step(self, step, above, done):
        claim = (step.predicate, step.args) if step.kind == "rule" and step.holds else step
        require(claim not in above, step, "rests on itself")
        if step not in done:
            for child in step.steps:
                require(child.holds or not step.holds, child, "is no support")
                self.step(child, (*above, claim), done)
            if step.holds is not None:
                (self.proved if step.holds else self.missed)(step)
            done.add(step)

    def proved(self, step):
        match step.kind:
            case "fact":
                listed = self.lines.get(step.line) == Atom(step.predicate, step.args)
                require(listed, step, "is not on that line")
            case "primitive" if step.predicate != "wrap":
                predicate = self.program.predicates[step.predicate]
                require(predicate.modes and step.args in predicate.rows, step, "is not the game's")
            case "comparison" if step.predicate:
                require(compare(step.predicate, *step.args), step, "is false")
            case "chance":
                require(dice.comes_up(self.model.seed, *step.args), step, "did not come up")
            case "aggregate" if step.predicate == "#pick":
                shown = [row.args[0] for row in step.steps]
                require(shown == [*step.args], step, "does not prove what it picked")
            case "aggregate":
                require(fold(step.predicate[1:], step.rows) == [*step.args], step, "is miscounted")
            case "rule":
                rule, evidence = self.rule_of(step), Evidence(self.model, step.steps)
                found = evidence.solve(rule.body, dict(step.bindings))
                heads = {row for env in found for row in evidence.rows(rule.head.args, env)}
                require(step.args in heads, step, "does not follow from its steps")

    def missed(self, step):
        match step.kind:
            case "comparison" if step.predicate:
                require(not compare(step.predicate, *step.args), step, "is true")
            case "missing" if step.predicate != "wrap":
                rows = self.model.facts[step.predicate]
                require(set(step.rows) <= rows, step, "offers a row that does not hold")
                require(not step.args or step.args not in rows, step, "does hold")
            case "chance":
                require(not dice.comes_up(self.model.seed, *step.args), step, "did come up")
            case "negation":
                require(all(child.holds for child in step.steps), step, "was tripped by nothing")
            case "rule" | "branch":
                require(any(child.holds is False for child in step.steps), step, "names no failure")
                if step.kind == "rule":
                    self.rule_of(step)

    def rule_of(self, step):
        rule = self.lines.get(step.line)
        own = isinstance(rule, Rule) and rule.head.name == step.predicate
        require(own, step, "names the wrong line")
        return rule
