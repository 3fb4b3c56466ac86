"""What a program means, by brute force: every rule, over and over, one stratum at a time."""

import operator
from itertools import product
from math import fsum

from differential import dice, functions
from differential.programs import (
    ANY,
    Aggregate,
    Atom,
    Call,
    Chance,
    Compare,
    Not,
    Or,
    Sum,
    Var,
    variables,
    wrap,
)

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def compare(op, left, right):
    if op in ORDERINGS:
        return isinstance(left, str) == isinstance(right, str) and ORDERINGS[op](left, right)
    return (left == right) == (op == "=")


def rank(value):
    """Numbers sort before names, and rows by their values."""
    return tuple(map(rank, value)) if isinstance(value, tuple) else (isinstance(value, str), value)


def fold(op, rows):
    """The aggregate's value, in a list that is empty if it has none."""
    firsts = [row[0] for row in rows]
    if op == "count":
        return [len(rows)]
    if op == "all":
        return [tuple(row if len(row) > 1 else row[0] for row in sorted(rows, key=rank))]
    if op in ("sum", "mean") and any(isinstance(first, str) for first in firsts):
        return []
    if op == "sum":
        return [fsum(firsts)]
    if not rows:
        return []
    if op == "mean":
        return [fsum(firsts) / len(rows)]
    extreme = max if op.endswith("max") else min
    if op.startswith("arg"):
        best = extreme((row[1] for row in rows), key=rank)
        return [min((row[0] for row in rows if row[1] == best), key=rank)]
    return [extreme(firsts, key=rank)]


class Model:
    def __init__(self, program):
        self.seed = program.seed
        self.facts = {name: set(p.rows) for name, p in program.predicates.items()}
        for level in sorted({p.level for p in program.predicates.values()}):
            rules = [r for r in program.rules if program.predicates[r.head.name].level == level]
            while new := {
                (rule.head.name, row)
                for rule in rules
                for start in program.starts(rule)
                for env in self.solve(rule.body, start)
                for row in self.rows(rule.head.args, env)
                if row not in self.facts[rule.head.name]
            }:
                for name, row in new:
                    self.facts[name].add(row)

    def answers(self, question):
        found = self.solve(question.body, question.given)
        return {tuple(env[name] for name in question.free) for env in found}

    def solve(self, body, env):
        envs = [env]
        for condition in body:
            met = (after for before in envs for after in self.meet(condition, before))
            envs = list({frozenset(after.items()): after for after in met}.values())
        return envs

    def meet(self, condition, env):
        match condition:
            case Atom(name, args):
                for row in self.facts[name]:
                    if (after := self.match(args, row, env)) is not None:
                        yield after
            case Compare("=", Var(name), other) if name not in env:
                yield from ({**env, name: value} for value in self.values(other, env))
            case Compare("=", other, Var(name)) if name not in env:
                yield from ({**env, name: value} for value in self.values(other, env))
            case Compare(op, left, right):
                if any(compare(op, *pair) for pair in self.rows((left, right), env)):
                    yield env
            case Not(body):
                if not self.solve(body, env):
                    yield env
            case Or(branches):
                shared = set.intersection(*(set(variables(branch)) for branch in branches))
                for branch in branches:
                    for after in self.solve(branch, env):
                        yield {name: after[name] for name in after if name in env or name in shared}
            case Chance(probability, keys):
                rows = self.rows((probability, *keys), env)
                if any(dice.comes_up(self.seed, *row) for row in rows):
                    yield env
            case Aggregate(result):
                for value in self.results(condition, env):
                    yield from self.meet(Compare("=", result, value), env)

    def results(self, aggregate, env):
        rows = self.counted(aggregate, env)
        if aggregate.op != "pick":
            return fold(aggregate.op, rows)
        return [
            x for keys in self.rows(aggregate.keys, env) for x in dice.pick(self.seed, rows, *keys)
        ]

    def counted(self, aggregate, env):
        found = self.solve(aggregate.body, env)
        return {row for inner in found for row in self.rows(aggregate.terms, inner)}

    def match(self, args, row, env):
        for arg, value in zip(args, row, strict=True):
            if arg == ANY:
                continue
            if isinstance(arg, Var) and arg.name not in env:
                env = {**env, arg.name: value}
            elif value not in self.values(arg, env):
                return None
        return env

    def rows(self, terms, env):
        return product(*(set(self.values(term, env)) for term in terms))

    def values(self, term, env):
        """Every value of a term: none if it is undefined, and maybe several from a predicate."""
        match term:
            case Var(name):
                return [env[name]]
            case Sum(op, left, right):
                return [
                    ARITHMETIC[op](a, b)
                    for a, b in self.rows((left, right), env)
                    if not isinstance(a, str) and not isinstance(b, str) and (op != "/" or b)
                ]
            case Call("wrap", args):
                return [wrap(*row) for row in self.rows(args, env)]
            case Call(name, args) if name in functions.NAMES:
                return [x for row in self.rows(args, env) for x in functions.values(name, row)]
            case Call(name, args):
                wanted = set(self.rows(args, env))
                return [row[-1] for row in self.facts[name] if row[:-1] in wanted]
        return [term]
