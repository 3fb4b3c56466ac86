"""What makes an economy file unusable. Each fault is raised with its line and field."""

from collections.abc import Collection, Container, Iterable, Mapping

from folkways.engine.errors import unknown
from folkways.engine.market.schema import MAX_GOODS, MAX_ROLES, Description, Recipe, Role, Settings
from folkways.engine.settings import FieldPath, SettingFile


def check_description(file: SettingFile, described: Description) -> None:
    _check_names(file, "goods", list(described.goods), MAX_GOODS)
    _check_names(file, "roles", list(described.roles), MAX_ROLES)
    goods = dict.fromkeys(described.goods)
    for name, role in described.roles.items():
        _check_role(file, goods, ("roles", name), role)


def check_numbers(
    file: SettingFile, settings: Settings, prices: Mapping[str, float], written: Container[str]
) -> None:
    """Of two settings that disagree, the fault is laid on one that is `written`."""
    for low, high in (
        ("price_floor", "starting_price"),
        ("starting_price", "price_ceiling"),
        ("min_width", "max_width"),
        ("starting_stock", "stock_limit"),
        ("idle_fine", "starting_money"),
    ):
        small, large = getattr(settings, low), getattr(settings, high)
        if small > large:
            problem = f"{low} ({small:g}) must not be above {high} ({large:g})"
            raise file.error(("settings", low if low in written else high), problem)
    floor, ceiling = settings.price_floor, settings.price_ceiling
    for name, price in prices.items():
        if not floor <= price <= ceiling:
            problem = f"must be from price_floor ({floor:g}) to price_ceiling ({ceiling:g})"
            raise file.error(("goods", name, "starting_price"), problem)


def _check_names(file: SettingFile, kind: str, names: list[str], limit: int) -> None:
    if not 1 <= len(names) <= limit:
        raise file.error((kind,), f"an economy has from 1 to {limit} {kind}, not {len(names):,}")
    for position, name in enumerate(names):
        if not (name[:1].isalnum() and name.isprintable() and name == name.strip()):
            problem = "must start with a letter or digit, and not end in a space"
            raise file.error((kind,), f"the name {name!r} {problem}")
        if name in names[:position]:
            raise file.error((kind,), f"`{name}` is listed twice")


def _check_role(file: SettingFile, goods: Collection[str], path: FieldPath, role: Role) -> None:
    if bool(role.recipes) == (role.production is not None):
        raise file.error(path, "give either `recipes` or a `production` callable's name")
    for side, wares in (("buys", role.buys), ("sells", role.sells), ("typical", role.typical)):
        if wares and role.recipes:
            raise file.error((*path, side), "follows from the recipes; leave it out")
        _check_goods(file, goods, (((*path, side), good) for good in wares))
    if role.production is not None and not (role.buys or role.sells):
        raise file.error(path, "list what the role `buys` and `sells`")
    for good, units in role.typical.items():
        side, listed = ("sells", role.sells) if units > 0 else ("buys", role.buys)
        if units and good not in listed:
            problem = f"is {units:g}, so list `{good}` among what the role `{side}`"
            raise file.error((*path, "typical", good), problem)
    for rank, recipe in enumerate(role.recipes):
        _check_recipe(file, goods, (*path, "recipes", rank), recipe)


def _check_recipe(
    file: SettingFile, goods: Collection[str], path: FieldPath, recipe: Recipe
) -> None:
    taken = [((*path, "needs", good), good) for good in recipe.needs]
    taken += [((*path, "catalysts", good), good) for good in recipe.catalysts]
    made = [((*path, "makes", good), good) for good in recipe.makes]
    if conversion := recipe.converts:
        taken.append(((*path, "converts", "from"), conversion.source))
        made.append(((*path, "converts", "to"), conversion.product))
        if conversion.source == conversion.product:
            raise file.error(made[-1][0], "must differ from the good that is converted")
    if not taken and not made:
        raise file.error(path, "is empty; give it `needs`, `makes` or `converts`")
    for side in (taken, made):
        _check_goods(file, goods, side)
        seen = set()
        for place, good in side:
            if good in seen:
                raise file.error(place, f"`{good}` is on this side of the recipe twice")
            seen.add(good)


def _check_goods(
    file: SettingFile, goods: Collection[str], mentions: Iterable[tuple[FieldPath, str]]
) -> None:
    for path, good in mentions:
        if good not in goods:
            raise file.error(path, unknown("good", good, goods))
