"""Seeded random programs. Each is safe, stratified, answerable and finite by construction."""

from dataclasses import replace
from itertools import count, product
from random import Random

from differential.programs import (
    ANY,
    DOMAINS,
    Aggregate,
    Atom,
    Call,
    Chance,
    Compare,
    Not,
    Or,
    Predicate,
    Program,
    Question,
    Rule,
    Sum,
    Var,
    variables,
)

ORDERINGS = ("<", "<=", ">", ">=")
BUILT_IN = (
    ("abs", 1),
    ("min", 2),
    ("max", 2),
    ("max", 3),
    ("round", 1),
    ("round", 2),
    ("floor", 1),
    ("mod", 2),
)


def random_program(seed):
    return _Author(seed).program()


class _Author:
    """Writes bodies left to right. A `scope` maps each variable bound so far to its kind."""

    def __init__(self, seed):
        self.random = Random(seed)
        # One program in four leaves what clingo shares: division, draws, unlike types.
        self.seed = seed
        self.fits_clingo = seed % 4 != 3
        self.predicates = {}
        self.serial = count()

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, options):
        return self.random.choice(list(options))

    def program(self):
        for i in range(self.random.randint(3, 4)):
            self.predicates[f"e{i}"] = self.stored(f"e{i}", self.pick([1, 2, 2, 3]) if i else 2)
        level = 1
        for i in range(self.random.randint(2, 5)):
            level += self.chance(0.5)
            self.predicates[f"p{i}"] = self.derived(f"p{i}", level)
        derived = [p for p in self.predicates.values() if p.level]
        rules = [rule for p in derived for rule in self.rules(p)]
        self.random.shuffle(rules)
        questions = [self.question(p) for p in derived]
        questions.append(self.compound_question(level + 1))
        return Program(self.predicates, tuple(rules), tuple(questions), self.fits_clingo, self.seed)

    def kinds(self, arity, options=("number", "number", "number", "name")):
        return tuple(self.pick(options) for _ in range(arity))

    def rows(self, kinds, density):
        return tuple(row for row in product(*map(DOMAINS.get, kinds)) if self.chance(density))

    def stored(self, name, arity):
        kinds = ("number", "number") if name == "e0" else self.kinds(arity)
        rows = self.rows(kinds, self.pick([0.2, 0.35, 0.5, 0.7]))
        if name != "e0" and self.chance(0.25):  # One row for each first value, one row, or none.
            rows = tuple({row[0]: row for row in rows}.values())[: self.pick([0, 1, 4, 4, 4])]
        if name == "e0" or self.chance(0.4):
            return Predicate(name, kinds, rows=rows)
        modes = ["".join(self.pick("+--") for _ in kinds) for _ in range(self.pick([1, 1, 2]))]
        return Predicate(name, kinds, rows=rows, modes=tuple(dict.fromkeys(modes)))

    def derived(self, name, level):
        kinds = self.kinds(self.pick([0, 1, 1, 2, 2, 2, 2, 3]), ["number"] * 5 + ["name", "open"])
        needs = tuple(i for i, kind in enumerate(kinds) if kind != "open" and self.chance(0.15))
        rows = self.rows(kinds, 0.15) if self.chance(0.25) else ()
        return Predicate(name, kinds, needs, rows, level=level)

    def fresh(self, scope, kind):
        variable = Var(f"V{next(self.serial)}")
        scope[variable] = kind
        return variable

    def known(self, scope, *kinds):
        """A variable of one of these kinds that is already bound, or else a constant."""
        options = [variable for variable, kind in scope.items() if kind in kinds]
        if options and self.chance(0.88):
            return self.pick(options)
        return self.pick(DOMAINS[kinds[0]])

    def number(self, scope, level, depth=2):
        """Any numeric term."""
        if not depth or self.chance(0.55):
            mixed = not self.fits_clingo and self.chance(0.08)
            return self.known(scope, "name") if mixed else self.known(scope, "number", "open")
        functions = [
            p
            for p in self.predicates.values()
            if p.level < level
            and len(p.kinds) > 1
            and p.kinds[-1] != "name"
            and len(p.kinds) - 1 not in p.needs
            and (not p.modes or any(mode[-1] == "-" for mode in p.modes))
        ]
        if functions and self.chance(0.35):
            function = self.pick(functions)
            return Call(function.name, tuple(self.known(scope, k) for k in function.kinds[:-1]))
        if not self.fits_clingo and self.chance(0.7):
            name, arity = self.pick(BUILT_IN)
            return Call(name, tuple(self.number(scope, level, depth - 1) for _ in range(arity)))
        op = self.pick("+-*" if self.fits_clingo else "+-*//")
        left = self.number(scope, level, depth - 1)
        return Sum(op, left, self.number(scope, level, depth - 1))

    def value(self, scope, kind, level):
        """A term that stays within the kind's domain."""
        if kind != "name" and self.chance(0.12):
            return Call("wrap", (self.number(scope, level),))
        return self.known(scope, kind)

    def atom(self, scope, level, *, recursive, binds=True):
        usable = [p for p in self.predicates.values() if p.level < level + recursive]
        peers = [p for p in usable if p.level == level]
        predicate = self.pick(peers if peers and self.chance(0.3) else usable)
        needs = predicate.needs
        if predicate.modes:
            needs = [i for i, mark in enumerate(self.pick(predicate.modes)) if mark == "+"]
        before, args = dict(scope), []
        for i, kind in enumerate(predicate.kinds):
            new = [v for v in scope if v not in before and scope[v] == kind]
            if i in needs or self.chance(0.4 if kind in before.values() else 0.08):
                args.append(self.value(before, kind, level))
            elif not binds and self.chance(0.6):
                args.append(self.known(before, kind))
            elif not binds or self.chance(0.1):
                args.append(ANY)
            elif new and self.chance(0.1):
                args.append(self.pick(new))
            else:
                # An open value from the rule's own stratum could grow for ever: it feeds nothing.
                growing = kind == "open" and predicate.level == level
                args.append(self.fresh(scope, "spent" if growing else kind))
        return Atom(predicate.name, tuple(args))

    def text(self, scope, level):
        return Call("concat", (self.known(scope, "name", "number"), self.number(scope, level, 1)))

    def keys(self, scope, level):
        """A draw's name, and then values of any kind."""
        forms = [
            self.text,
            self.number,
            *[lambda s, _: self.known(s, "number", "name", "tuple")] * 3,
        ]
        others = [self.pick(forms)(scope, level) for _ in range(self.pick([0, 1, 1, 2]))]
        return (self.pick(["fate", "luck"]), *others)

    def draw(self, scope, level):
        computed = Sum("/", self.number(scope, level, 1), 3)
        return Chance(self.pick([0.5, 0.8, computed]), self.keys(scope, level))

    def comparison(self, scope, level):
        if not self.fits_clingo and self.chance(0.15):
            return Compare(self.pick(ORDERINGS), self.text(scope, level), self.text(scope, level))
        if "name" in scope.values() and self.chance(0.3):
            op = self.pick(["=", "!=", "!=", "<"])
            return Compare(op, self.known(scope, "name"), self.known(scope, "name"))
        op = self.pick([*ORDERINGS, "!=", "!=", "="])
        return Compare(op, self.number(scope, level), self.number(scope, level, 1))

    def assignment(self, scope, level):
        term = self.number(scope, level)
        kind = self.pick(["number", "open"])
        sides = [Call("wrap", (term,)) if kind == "number" else term, self.fresh(scope, kind)]
        self.random.shuffle(sides)
        return Compare("=", *sides)

    def negation(self, scope, level, depth):
        if self.chance(0.55):
            return Not((self.atom(scope, level, recursive=False, binds=False),))
        return Not(self.body(dict(scope), level, self.pick([2, 2, 3]), depth - 1, recursive=False))

    def choice(self, scope, level, depth, recursive):
        shared = Var(f"V{next(self.serial)}") if self.chance(0.4) else None
        branches = []
        for _ in range(self.pick([2, 2, 3])):
            inner = dict(scope)
            if self.chance(0.3):
                branch = (self.comparison(inner, level),)
            else:
                branch = self.body(inner, level, self.pick([1, 1, 2]), depth - 1, recursive)
            if shared:
                branch += (Compare("=", shared, self.known(inner, "number")),)
            branches.append(branch)
        if shared:
            scope[shared] = "number"
        return Or(tuple(branches))

    def aggregate(self, scope, level, depth):
        inner = dict(scope)
        body = self.body(inner, level, self.pick([1, 1, 2]), depth - 1, recursive=False)
        own = {variable: kind for variable, kind in inner.items() if variable not in scope} or inner
        ops = ["count", "count", "sum", "min", "max", "argmin", "argmax"]
        op = self.pick(
            ops if self.fits_clingo else [*ops, "mean", "mean", "all", "all", *["pick"] * 4]
        )
        amount, other_kind = self.known(own, "number", "open"), self.pick(["number", "name"])
        other = self.known(own, other_kind)
        if op == "pick":
            terms = (other, amount, self.known(own, "number"))[: self.pick([1, 2, 2, 3])]
            keys = self.keys(scope, level)
            return Aggregate(self.fresh(scope, other_kind), op, terms, body, keys)
        if op.startswith("arg"):
            return Aggregate(self.fresh(scope, other_kind), op, (other, amount), body)
        terms = (amount, other) if self.chance(0.5) else (amount,)
        if op == "all":
            return Aggregate(self.fresh(scope, "tuple"), op, terms, body)
        tested = self.chance(0.15)
        result = self.known(scope, "number") if tested else self.fresh(scope, "open")
        return Aggregate(result, op, terms, body)

    def body(self, scope, level, length, depth, recursive):
        conditions = [self.atom(scope, level, recursive=recursive)]
        forms = ["atom"] * 4 + ["comparison"] * 2 + ["assignment"]
        forms += ["negation", "negation", "choice", "aggregate", "aggregate"] if depth else []
        forms += [] if self.fits_clingo else ["draw", "draw"]
        for _ in range(length - 1):
            match self.pick(forms):
                case "draw":
                    conditions.append(self.draw(scope, level))
                case "atom":
                    conditions.append(self.atom(scope, level, recursive=recursive))
                case "comparison":
                    conditions.append(self.comparison(scope, level))
                case "assignment":
                    conditions.append(self.assignment(scope, level))
                case "negation":
                    conditions.append(self.negation(scope, level, depth))
                case "choice":
                    conditions.append(self.choice(scope, level, depth, recursive))
                case "aggregate":
                    conditions.append(self.aggregate(scope, level, depth))
        return tuple(conditions)

    def rules(self, predicate):
        """They may all begin alike, or be those of a small helper, or only gather other rows."""
        self.serial, scope = count(), {}
        given = {i: self.fresh(scope, predicate.kinds[i]) for i in predicate.needs}
        style, opening = self.pick(["any", "any", "alike", "alike", "small"]), ()
        if style == "small" and predicate.kinds == ("number",) and not given:
            return [self.gathering(predicate)]
        if style == "alike":
            opening = self.body(scope, predicate.level, self.pick([1, 1, 2]), 1, recursive=False)
        lengths = {"any": [2, 2, 3, 3, 4], "alike": [1, 2, 2], "small": [1, 1, 2]}[style]
        rules = []
        for index in range(self.random.randint(1, 3) + bool(opening)):
            own = dict(scope)
            # The first rule of each predicate is a base case, or few would hold for anything.
            body = self.body(own, predicate.level, self.pick(lengths), 2, index > 0)
            rules.append(self.rule(predicate, given, own, opening + body))
        return rules

    def gathering(self, predicate):
        value = self.fresh({}, "number")
        sources = [
            Atom(p.name, tuple(value if i == place else ANY for i in range(len(p.kinds))))
            for p in self.predicates.values()
            for place, kind in enumerate(p.kinds)
            if kind == "number" and p.level < predicate.level and not (p.modes or p.needs)
        ]
        body = (Or(tuple((atom,) for atom in self.random.sample(sources, 2))),)
        return Rule(Atom(predicate.name, (value,)), body, body)

    def rule(self, predicate, given, scope, body):
        # A head variable that the body never mentions is refused as a slip.
        unused = [v for v in given.values() if v.name not in variables(body)]
        body += tuple(Compare("!=", v, self.pick(DOMAINS[scope[v]])) for v in unused)
        args = tuple(
            given.get(i)
            or (
                self.number(scope, predicate.level, 1)
                if kind == "open"
                else self.value(scope, kind, predicate.level)
            )
            for i, kind in enumerate(predicate.kinds)
        )
        return Rule(Atom(predicate.name, args), body, self.shuffled(body))

    def shuffled(self, body):
        conditions = []
        for condition in body:
            if isinstance(condition, Or):
                condition = Or(tuple(map(self.shuffled, condition.branches)))
            elif isinstance(condition, Not | Aggregate):
                condition = replace(condition, body=self.shuffled(condition.body))
            conditions.append(condition)
        self.random.shuffle(conditions)
        return tuple(conditions)

    def question(self, predicate):
        args = tuple(Var(f"A{i}") for i in range(len(predicate.kinds)))
        given = {
            args[i].name: self.pick(DOMAINS[kind])
            for i, kind in enumerate(predicate.kinds)
            if i in predicate.needs or self.chance(0.35)
        }
        free = tuple(arg.name for arg in args if arg.name not in given)
        return Question((Atom(predicate.name, args),), given, free)

    def compound_question(self, level):
        self.serial, scope = count(), {}
        body = self.body(scope, level, self.pick([2, 3]), 1, recursive=False)
        return Question(body, {}, tuple(variable.name for variable in scope))
