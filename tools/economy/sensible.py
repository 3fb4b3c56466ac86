"""Random economies of the kind that a designer writes. Each is a function of its seed alone.

What makes one sensible is read from its recipes, never from a run or from the solver: every good is
made and wanted, no recipe needs more than a trader may hold, and no good takes more than
`MOST_WORK` rounds of work, counting its inputs. docs/health.md lists how often each feature occurs.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random

from folkways.engine.streams import stream

GOODS = (3, 30)
MOST_WORK = 30
MOST_STEPS = 5  # in a chain, after the raw material

# The chance that an economy has each feature.
TOOLS, UPKEEP, TASTES, PURSE, PRICES, WAGE = 0.6, 0.4, 0.25, 0.15, 0.1, 0.05
# The chance that a role has each feature.
RAW, BY_PRODUCT, LUCK, CONVERSION, LOPSIDED, SUBSTITUTE = 0.25, 0.15, 0.12, 0.12, 0.08, 0.1
USES_TOOL, NEEDS_TOOL, EATS = 0.35, 0.25, 0.5
UNUSED_INPUT = 0.7  # that an input is a good which nothing needs yet

# Drawn evenly, so a value that is listed twice is twice as likely.
INPUTS = (1, 1, 1, 2, 2, 2, 3)
NEEDED = (1, 1, 1, 2, 2, 2, 3, 3, 4)
GATHERED = (1, 2, 2, 3, 3, 4, 4, 5)
CRAFTED = (1, 1, 1, 2, 2, 3, 4, 5)
BULK = (5, 6, 8, 10)
EXTRA = (1, 1, 2)
RATIOS = ((1, 1), (1, 1), (2, 1), (3, 2), (1, 2))
CHANCES = (0.3, 0.5, 0.5, 0.7, 0.8, 0.9)
RARE_CHANCES = (1, 1, 1, 0.5, 0.2, 0.1)
WEAR = (0.02, 0.05, 0.05, 0.1, 0.1, 0.2)
SHARES = (0.5, 1, 1, 2, 3)
INPUT_SHARES = (0, 0.2, 0.5, 1)
PURSES = (100, 200, 500, 5000, 20_000)
WAGES = (1, 5, 25, 100)
PRICE_SCALES = (1, 5, 10, 100, 1000)  # what the designer takes a round of work to be worth
GUESS = (0.7, 1.4)  # a written price, as a multiple of the cost

_PASSES = 200
_BATCH = 5  # the conversions that a trader is reckoned to do in a round


@dataclass(frozen=True, slots=True)
class _Recipe:
    makes: dict[str, tuple[int, float]]  # amount and chance, with the main product first
    needs: dict[str, int] = field(default_factory=dict)
    tools: dict[str, float] = field(default_factory=dict)
    converts: bool = False  # the first need into the main product


_Roles = dict[str, list[_Recipe]]  # by main product


def sensible_economy(seed: int) -> str:
    """The text of an economy file. Sizes are even in the logarithm: half have under ten goods."""
    random = stream(seed, "sensible")
    size = int(GOODS[0] * ((GOODS[1] + 1) / GOODS[0]) ** random.random())
    has_tools, has_upkeep = random.random() < TOOLS, random.random() < UPKEEP
    while True:
        roles = _chains(random, size)
        if has_tools:
            _add_tools(random, roles)
        if has_upkeep:
            _add_upkeep(random, roles)
        work = _work(roles)
        if max(work.values()) <= MOST_WORK:
            return _as_toml(random, roles, work)


def _chains(random: Random, size: int) -> _Roles:
    roles: _Roles = {}
    steps: dict[str, int] = {}
    while len(steps) < size:
        first, last = len(steps) <= size // 6, len(steps) == size - 1
        raw = first or (not last and random.random() < RAW)
        product = f"{'raw' if raw else 'ware'}{len(steps) + 1}"
        sources = [good for good, step in steps.items() if step < MOST_STEPS]
        recipe = (
            _Recipe({product: (random.choice(GATHERED), 1)})
            if raw
            else _craft(random, product, sources, _inputs(roles))
        )
        steps[product] = max((steps[good] + 1 for good in recipe.needs), default=0)
        if not recipe.converts and random.random() < LUCK:
            recipe.makes[product] = (recipe.makes[product][0], random.choice(CHANCES))
        if not recipe.converts and len(steps) < size - 1 and random.random() < BY_PRODUCT:
            extra = f"extra{len(steps) + 1}"
            recipe.makes[extra] = (random.choice(EXTRA), random.choice(RARE_CHANCES))
            steps[extra] = steps[product]
        roles[product] = [recipe]
        others = [good for good in sources if good not in recipe.needs]
        if others and not raw and not recipe.converts and random.random() < SUBSTITUTE:
            needs = dict(list(recipe.needs.items())[1:])
            needs[random.choice(others)] = random.choice(NEEDED)
            roles[product].append(replace(recipe, needs=needs))
    return roles


def _craft(random: Random, product: str, sources: list[str], used: set[str]) -> _Recipe:
    needs = {}
    for _ in range(random.choice(INPUTS)):
        unused = [good for good in sources if good not in used and good not in needs]
        pool = unused if unused and random.random() < UNUSED_INPUT else sources
        needs[random.choice(pool)] = random.choice(NEEDED)
    main, made = next(iter(needs)), random.choice(CRAFTED)
    converts = random.random() < CONVERSION
    if converts:
        needs[main], made = random.choice(RATIOS)
    elif random.random() < LOPSIDED:
        needs[main], made = random.choice(((random.choice(BULK), 1), (1, random.choice(BULK))))
    return _Recipe({product: (made, 1)}, needs, converts=converts)


def _add_tools(random: Random, roles: _Roles) -> None:
    """A tool about doubles a yield. A role outside the tool's own chain may be helpless without."""
    wares = [good for good, recipes in roles.items() if recipes[0].needs]
    tools = random.sample(wares, min(len(wares), 1 + len(roles) // 10))
    toolmaking = {good for tool in tools for good in _ingredients(roles, tool)}
    others = [good for good in roles if good not in tools]
    for product in [good for good in others if random.random() < USES_TOOL] or others[:1]:
        plain, tool = roles[product][0], {random.choice(tools): random.choice(WEAR)}
        if plain.converts or tool.keys() & _inputs({product: roles[product]}):
            continue
        if toolmaking.isdisjoint(plain.makes) and random.random() < NEEDS_TOOL:
            roles[product] = [replace(recipe, tools=tool) for recipe in roles[product]]
        else:
            amount, chance = plain.makes[product]
            better = plain.makes | {product: (min(2 * amount, max(BULK)), chance)}
            roles[product].insert(0, replace(plain, makes=better, tools=tool))


def _add_upkeep(random: Random, roles: _Roles) -> None:
    """Workers eat a cheap staple. Where its own suppliers do, the chain becomes a loop."""
    work = _work(roles)
    staple = random.choice(sorted(roles, key=work.__getitem__)[:2])
    for product, recipes in roles.items():
        if product != staple and random.random() < EATS:
            roles[product] = [
                each if staple in each.tools else replace(each, needs=each.needs | {staple: 1})
                for each in recipes
            ]


def _inputs(roles: _Roles) -> set[str]:
    return {good for recipes in roles.values() for each in recipes for good in each.needs}


def _ingredients(roles: _Roles, good: str) -> set[str]:
    """The good and all that goes into it. Call it before there is any loop."""
    makers = [each for recipes in roles.values() for each in recipes if good in each.makes]
    return {good}.union(*(_ingredients(roles, need) for each in makers for need in each.needs))


def _work(roles: _Roles) -> dict[str, float]:
    """The rounds of work in a unit of each good, by each role's first recipe.

    Joint products share the work equally. In a loop that cannot sustain itself it grows and grows.
    """
    work = {good: 0.0 for recipes in roles.values() for good in recipes[0].makes}
    for _ in range(_PASSES):
        for recipe, *_ in roles.values():
            used = [amount * work[good] for good, amount in (recipe.needs | recipe.tools).items()]
            total = 1 + sum(used[1:]) if recipe.converts else 1 + sum(used)
            if recipe.converts:
                total = used[0] + total / _BATCH
            for good, (amount, chance) in recipe.makes.items():
                work[good] = total / (len(recipe.makes) * amount * chance)
    return work


def _as_toml(random: Random, roles: _Roles, work: Mapping[str, float]) -> str:
    goods: dict[str, dict[str, object]] = {good: {} for good in work}
    if random.random() < TASTES:
        inputs = {good for recipes in roles.values() for good in recipes[0].needs} & roles.keys()
        for good, fields in goods.items():
            fields["household_share"] = random.choice(INPUT_SHARES if good in inputs else SHARES)
    lines, money = [], random.random()
    if money < PURSE:
        lines.append(f"settings.starting_money = {random.choice(PURSES)}")
    elif money < PURSE + WAGE:
        lines.append(f"settings.wage = {random.choice(WAGES)}")
    elif money < PURSE + WAGE + PRICES:
        scale = random.choice(PRICE_SCALES)
        for good in random.sample(list(goods), random.randint(1, len(goods))):
            guess = float(f"{scale * work[good] * random.uniform(*GUESS):.2g}")
            goods[good]["starting_price"] = max(0.1, guess)
    lines += [f"goods.{good} = {_table(fields)}" for good, fields in goods.items()]
    for product, recipes in roles.items():
        listed = "".join(f"  {_recipe_table(recipe)},\n" for recipe in _reachable(recipes))
        lines.append(f"roles.{product}_maker.recipes = [\n{listed}]")
    return "\n".join(lines) + "\n"


def _reachable(recipes: list[_Recipe]) -> Iterator[_Recipe]:
    """Leaves out a recipe that would never run, because an earlier one needs no more."""
    held = [recipe.needs | dict.fromkeys(recipe.tools, 1) for recipe in recipes]
    for rank, recipe in enumerate(recipes):
        if all(any(n > held[rank].get(good, 0) for good, n in e.items()) for e in held[:rank]):
            yield recipe


def _recipe_table(recipe: _Recipe) -> str:
    needs, makes, converts = dict(recipe.needs), dict(recipe.makes), {}
    if recipe.converts:
        source, product = next(iter(needs)), next(iter(makes))
        take, give = needs.pop(source), makes.pop(product)[0]
        converts = {"from": f'"{source}"', "to": f'"{product}"', "take": take, "give": give}
    yields = {
        good: amount if chance == 1 else _table({"amount": amount, "chance": chance})
        for good, (amount, chance) in makes.items()
    }
    parts: dict[str, Mapping[str, object]] = {
        "needs": needs,
        "catalysts": recipe.tools,
        "makes": yields,
        "converts": converts,
    }
    return _table({name: _table(part) for name, part in parts.items() if part})


def _table(fields: Mapping[str, object]) -> str:
    pairs = ", ".join(f"{name} = {value}" for name, value in fields.items())
    return f"{{ {pairs} }}" if pairs else "{}"
