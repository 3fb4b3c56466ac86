"""`folkways experiment`: measures a town over seeds and variants."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from folkways.tools import options

if TYPE_CHECKING:
    from folkways.tools.experiments.record import Record
    from folkways.tools.experiments.study import Aim

_INTERRUPTED = 130
_MOST_DAYS = 365_000


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def experiment(
    setting: Annotated[str, typer.Argument(help="A shipped setting, or a folder.")],
    days: Annotated[
        int, typer.Option(min=0, max=_MOST_DAYS, metavar="N", help="How long each town lives.")
    ],
    seeds: Annotated[str, _option("1-10", "A town is made from each.")] = "1-10",
    people: options.PeopleOption = 1200,
    vary: Annotated[
        list[str] | None,
        _option("NAME=A,B", "Values for a one-argument fact or a field. Several make a grid."),
    ] = None,
    count: Annotated[
        list[str] | None, _option("ACTION", "Count these events. `kill+poison` adds two up.")
    ] = None,
    measure: Annotated[
        list[str] | None,
        _option("NAME=GOAL", "After the last day, count a goal's answers or take its number."),
    ] = None,
    target: Annotated[
        str | None, _option("NAME=LOW..HIGH", "Aim for so many events a year, or for a measure.")
    ] = None,
    dial: Annotated[
        str | None, _option("NAME=LOW..HIGH", "The fact or field to turn for the target.")
    ] = None,
    fresh_seeds: Annotated[
        str | None, _option("SEEDS", "Confirm the target on these, and not on the next ones.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Every run and every figure.")] = False,
    csv: Annotated[Path | None, _option("FILE", "Write a row for each run.", "--csv")] = None,
    means_csv: Annotated[Path | None, _option("FILE", "Write a row for each mean.")] = None,
    plot: Annotated[Path | None, _option("FILE", "Draw them: .png, .svg or .pdf.")] = None,
    output: Annotated[
        Path | None, _option("FILE", "Keep the runs here, for later commands.", "--output", "-o")
    ] = None,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    rules: options.RulesOption = None,
    primitives: options.PrimitivesOption = None,
    backend: options.BackendOption = options.Backend.compiled,
) -> None:
    """Measure a setting over seeds and variants, or tune it to a target.

    After an interruption, the same command goes on from where it stopped.
    """
    import msgspec

    from folkways.tools.experiments import arguments, plots, sheets, wording
    from folkways.tools.experiments.design import Design
    from folkways.tools.experiments.runner import Runner
    from folkways.tools.experiments.runs import Terms, game_modules
    from folkways.tools.experiments.study import Study
    from folkways.tools.loading import check_outputs
    from folkways.tools.plotting import check_drawable
    from folkways.tools.text import counted

    chosen, varied = arguments.seeds_in(seeds), [*map(arguments.varied, vary or ())]
    goals = [*map(arguments.measured, measure or ())]
    aim = _aim(target, dial, fresh_seeds, chosen)
    if not (count or goals or aim):
        raise typer.BadParameter("say what to find out, with --count, --measure or --target")
    if aim and any(len(values) > 1 for _, values in varied):
        raise typer.BadParameter("beside --target, each --vary takes one value")
    if plot:
        check_drawable(plot)
    terms = Terms(people, days, str(backend), primitives, game_modules(primitives))
    design = Design(setting, rules or (), terms, chosen[0])
    study = Study(design, terms, chosen, varied, count or (), goals, aim)
    check_outputs([csv, means_csv, plot, output], design.paths)
    for doubt in study.doubts():
        typer.echo(doubt, err=True)

    asked = setting, rules, study.terms, chosen, vary, target, dial, fresh_seeds
    with _record(output, asked) as record:
        with ExitStack() as stack:
            runner = Runner(study.terms, record, stack, workers, scheduler)
            results = study.results(runner)
        if runner.reused:
            typer.echo(f"Took {counted(len(runner.reused), 'run')} from {record.path}.", err=True)
        typer.echo(msgspec.json.encode(results) if as_json else "\n".join(wording.lines(results)))
        for fault in wording.faults(results):
            typer.echo(fault, err=True)
        writers = (csv, sheets.write_runs), (means_csv, sheets.write_means), (plot, plots.draw)
        for path, write in writers:
            if path:
                write(results, path)
    if not results.succeeded:
        raise typer.Exit(1)


def _aim(target: str | None, dial: str | None, fresh: str | None, seeds: list[int]) -> "Aim | None":
    from folkways.tools.experiments.arguments import range_in, seeds_in
    from folkways.tools.experiments.study import Aim

    if target is None and dial is None and fresh is None:
        return None
    if target is None or dial is None:
        example = "--target kill=5..8 --dial daily_initiative=0.01..0.5"
        raise typer.BadParameter(f"a search needs a target and a dial, as in {example}")
    fresh_seeds = None if fresh is None else seeds_in(fresh, "--fresh-seeds")
    if not set(seeds).isdisjoint(fresh_seeds or ()):
        raise typer.BadParameter("some are also among --seeds", param_hint="--fresh-seeds")
    wanted = range_in(target, "--target", "kill=5..8")
    return Aim(wanted, range_in(dial, "--dial", "daily_initiative=0.01..0.5"), fresh_seeds)


@contextmanager
def _record(output: Path | None, asked: object) -> Iterator["Record"]:
    """With no `output`, a file in the current folder, which is deleted once the work is done."""
    from hashlib import blake2b

    from folkways.tools.experiments.record import Record

    name = blake2b(repr(asked).encode(), digest_size=4).hexdigest()
    try:
        record = Record(output or Path(f".experiment-{name}.jsonl"))
    except OSError:
        if output:
            raise
        typer.echo("This folder cannot be written to: give -o to be able to resume.", err=True)
        record = Record(None)
    try:
        yield record
    except (KeyboardInterrupt, SystemExit) as stop:
        typer.echo("Stopped." + " Run the same command to go on." * bool(record.path), err=True)
        if isinstance(stop, SystemExit):
            raise
        raise typer.Exit(_INTERRUPTED) from None
    if record.path and not output:
        record.path.unlink(missing_ok=True)
