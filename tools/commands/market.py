"""`folkways market`: runs an economy alone, and says how healthy it was."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from folkways.engine.errors import InputError, unknown

_FILE = "economy.toml"
_FEWEST_TO_DIAGNOSE = 500  # rounds, under which a verdict is mostly chance


def market(
    setting: Annotated[
        str, typer.Argument(help=f"A shipped setting, a folder holding {_FILE}, or a TOML file.")
    ],
    agents: Annotated[int, typer.Option(min=1, max=1_000_000, help="Traders.")] = 500,
    rounds: Annotated[int, typer.Option(min=10, max=1_000_000)] = 10_000,
    seed: Annotated[int, typer.Option(min=-(2**63), max=2**63 - 1, metavar="INTEGER")] = 0,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting.")
    ] = None,
    halts: Annotated[
        list[str] | None,
        typer.Option("--halt", metavar="ROLE:START:STOP", help="Stop a role's work for a time."),
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Write every round's figures.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw them: .png, .svg or .pdf.")] = None,
    advice: Annotated[
        bool, typer.Option(help="If a target is missed, try remedies in further runs.")
    ] = True,
) -> None:
    """Run an economy alone, and report on its health."""
    from folkways.engine.market import Economy, Market
    from folkways.tools.economy import plots, summary
    from folkways.tools.economy.diagnosis import diagnose
    from folkways.tools.economy.health import assess
    from folkways.tools.economy.trial import Trial
    from folkways.tools.loading import check_outputs
    from folkways.tools.plotting import check_drawable
    from folkways.tools.progress import load_kernels, progress_bar

    source = _find_economy(setting)
    economy = Economy.load(source).with_settings(**dict(map(_parse_change, changes or ())))
    check_outputs([csv, plot], [source])
    if plot:
        check_drawable(plot)
    warnings = economy.warnings()
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)
    running = Market(economy, agents, seed, window=rounds)
    for halt in halts or ():
        running.halt(*_parse_halt(halt))

    load_kernels()
    with progress_bar("Trading, per cent", 100) as advance:
        for percent in range(1, 101):
            running.run(rounds * percent // 100 - running.round)
            advance()
    history = running.history

    typer.echo(f"{agents:,} traders, {rounds:,} rounds, seed {seed}; the first fifth is left out.")
    health = assess(history, economy)
    summary.print_health(health)
    if csv:
        summary.write_csv(history, csv)
    if plot:
        plots.draw(
            plot, history.rounds, plots.overview(history), ranges=plots.price_ranges(history)
        )
    if health.missed() and advice and not halts and rounds >= _FEWEST_TO_DIAGNOSE:
        with progress_bar("Trying remedies"):
            diagnosis = diagnose(Trial(economy, agents, rounds, (seed,)), health)
        summary.print_diagnosis(diagnosis, warned=bool(warnings))


def _find_economy(setting: str) -> Path:
    path = Path(setting)
    if path.is_file():
        return path
    if (path / _FILE).is_file():
        return path / _FILE
    folders = files("folkways.rules").iterdir()
    shipped = {folder.name: folder / _FILE for folder in folders if (folder / _FILE).is_file()}
    if setting in shipped:
        return Path(str(shipped[setting]))
    if path.is_dir():
        raise InputError(f"{path}: holds no {_FILE}")
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{path}: no such file or folder")
    raise InputError(unknown("setting", setting, shipped))


def _parse_change(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        number = float(value)
    except ValueError:
        raise typer.BadParameter(
            f"`{text}` is not like stock_limit=15", param_hint="--set"
        ) from None
    return name.strip(), int(number) if number.is_integer() else number


def _parse_halt(text: str) -> tuple[str, int, int]:
    try:
        role, start, stop = text.rsplit(":", 2)
        return role, int(start), int(stop)
    except ValueError:
        problem = f"`{text}` is not like woodcutter:600:700"
        raise typer.BadParameter(problem, param_hint="--halt") from None
