"""Checks an `#invariant` in generated towns, day by day."""

from pathlib import Path

from folkways.engine.errors import FolkwaysError, SettingError
from folkways.engine.logic import RuleError
from folkways.tools.testing.expectations import Unmet, check
from folkways.tools.testing.history import check_record
from folkways.tools.testing.parse import setting_for
from folkways.tools.testing.stage import Rig
from folkways.tools.testing.steps import Invariant, Recorded
from folkways.tools.testing.tallies import Tally
from folkways.worldgen import generate_world


def run_invariant(invariant: Invariant, path: Path, rig: Rig) -> None:
    """The test's file is loaded as a mod, so what it includes or defines is in force."""
    setting = setting_for(invariant, path)
    tallies = [Tally(rate, invariant) for rate in invariant.rates]
    for seed in invariant.seeds:
        try:
            world = generate_world(
                setting,
                invariant.people,
                seed,
                mods=[path],
                primitives=rig.primitives,
                backend=rig.backend,
            )
        except SettingError as error:
            raise RuleError.at(invariant.span, str(error)) from error
        rig.watch(world.rules)
        for tally in tallies:
            tally.begin(world)
        for day in range(invariant.days + 1):
            when = f" with {invariant.people} people, seed {seed}, on day {day}"
            try:
                today = world.tick() if day else None
            except FolkwaysError as error:
                raise Unmet(invariant.span, f"the town stopped{when}", str(error)) from error
            if today:
                for tally in tallies:
                    tally.add(world, today)
            for expect in invariant.expectations:
                if isinstance(expect, Recorded):
                    check_record(expect, world, when=when, full=rig.full)
                else:
                    check(expect, world.rules, when=when, full=rig.full, explains=rig.explains)
        for tally in tallies:
            tally.check()
