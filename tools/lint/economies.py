"""Runs an economy, to find the faults that reading it does not show."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from folkways.engine.errors import FolkwaysError
from folkways.engine.market import Economy, Production
from folkways.tools.economy.diagnosis import diagnose
from folkways.tools.economy.trial import Trial
from folkways.tools.lint.findings import Finding, in_settings
from folkways.tools.progress import load_kernels
from folkways.worldgen.setting import shipped_settings

_SEEDS = (0, 1, 2)
_FAULTS_SHOWN = 3


def solution_notes(economy: Economy, file: Path) -> Iterator[str]:
    if solved := economy.equilibrium():
        prices = (f"{good} {price:,.2f}" for good, price in solved.price.items())
        shares = (f"{role} {share:.1%}" for role, share in solved.share.items())
        yield f"{file}: solved prices, at a wage of {economy.settings.wage:,g}: {', '.join(prices)}"
        yield f"{file}: solved shares: {', '.join(shares)}"


def is_shipped(economy: Economy) -> bool:
    """Whether it is an unedited copy of a shipped economy, which is known to be healthy."""
    files = (folder / "economy.toml" for folder in shipped_settings().values())
    return any(economy.file.text == file.read_text(encoding="utf-8") for file in files)


def try_running(
    economy: Economy, file: Path, production: Mapping[str, Production]
) -> Iterator[Finding]:
    """A warning if it is unhealthy on most seeds, and one for each cause that is found."""
    load_kernels()
    trial = Trial(economy, seeds=_SEEDS, production=production)
    try:
        health = trial.health()
        if not health.missed():
            return
        diagnosis = diagnose(trial, health)
    except FolkwaysError as error:
        yield from in_settings("error", str(error), file)
        return
    faults = [fault for found in health.faults().values() for fault in found]
    if rest := faults[_FAULTS_SHOWN:]:
        faults[_FAULTS_SHOWN:] = [f"and {len(rest)} more, which `folkways market` lists"]
    message = f"with {trial.traders} traders it is not {', '.join(health.missed())}"
    yield Finding("warning", "unhealthy", f"{message}: {'; '.join(faults)}", str(file))
    for remedy, sentence in diagnosis.sentences():
        located = economy.file.locate(remedy.path, sentence)
        for finding in in_settings("warning", located, file):
            yield replace(finding, code="unhealthy")
