"""Random economies. Each is a function of a seed and its number alone."""

from random import Random

from folkways.engine.streams import stream

Term = tuple[int, float]
Basket = dict[str, Term]
Recipes = list[tuple[Basket, Basket]]

GOODS = ("amber", "barley", "copper", "dye", "ebony")
ROLES = 5
MOST_RECIPES = 3
MOST_INPUTS = 2
MOST_NEEDED = 3
MOST_MADE = 5
BY_PRODUCT_CHANCE = 0.25
# Drawn evenly, so most terms are certain. An input that is seldom used up is a tool.
INPUT_CHANCES = (1, 1, 1, 0.5, 0.1)
OUTPUT_CHANCES = (1, 1, 1, 0.9, 0.5)


def random_roles(seed: int, number: int) -> list[Recipes]:
    """Each role has a main product, and ranked recipes for it as (needs, makes)."""
    random = stream(seed, number, "sweep")
    return [_random_recipes(random) for _ in range(ROLES)]


def as_toml(roles: list[Recipes]) -> str:
    goods = ", ".join(f'"{good}"' for good in GOODS)
    lines = [f"goods = [{goods}]"]
    for position, recipes in enumerate(roles, start=1):
        lines += ["", f"[roles.maker{position}]", "recipes = ["]
        lines += [f"  {{ needs = {_table(a)}, makes = {_table(b)} }}," for a, b in recipes]
        lines.append("]")
    return "\n".join(lines) + "\n"


def as_judged(roles: list[Recipes]) -> str:
    """The file that a sweep runs. It is on the fixed defaults, since the paper solves nothing."""
    return f"settings.solved_defaults = 0\n{as_toml(roles)}"


def _random_recipes(random: Random) -> Recipes:
    product = random.choice(GOODS)
    others = [good for good in GOODS if good != product]
    recipes = []
    for _ in range(random.randint(1, MOST_RECIPES)):
        by_product, *inputs = random.sample(others, 1 + random.randint(1, MOST_INPUTS))
        outputs = [product, by_product] if random.random() < BY_PRODUCT_CHANCE else [product]
        needs = _basket(random, inputs, MOST_NEEDED, INPUT_CHANCES)
        recipes.append((needs, _basket(random, outputs, MOST_MADE, OUTPUT_CHANCES)))
    return recipes


def _basket(random: Random, goods: list[str], most: int, chances: tuple[float, ...]) -> Basket:
    return {good: (random.randint(1, most), random.choice(chances)) for good in goods}


def _table(basket: Basket) -> str:
    terms = (
        f"{good} = {amount if chance == 1 else f'{{ amount = {amount}, chance = {chance} }}'}"
        for good, (amount, chance) in basket.items()
    )
    return f"{{ {', '.join(terms)} }}"
