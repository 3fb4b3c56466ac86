"""Plays days in slices, as a game does. Call `manage_collector` first, so that its pauses count."""

from collections import defaultdict
from statistics import mean, median
from time import perf_counter, thread_time

BUDGET_MS = 2


def play(world, days, budget_ms, each_day):
    """Yields each slice's CPU and elapsed milliseconds, and its elapsed ones by system."""
    for _ in range(days):
        each_day()
        before, done = {}, False
        while not done:
            started, cpu = perf_counter(), thread_time()
            day = world.tick(budget_ms=budget_ms)
            cpu, elapsed = thread_time() - cpu, perf_counter() - started
            spent = {name: 1000 * (now - before.get(name, 0)) for name, now in day.seconds.items()}
            before, done = day.seconds, day.done
            yield 1000 * cpu, 1000 * elapsed, spent


def slice_rows(world, days, label="", each_day=lambda: None):
    """Rows of a table of measures. Elapsed time includes whatever else the machine is doing."""
    cpu, elapsed, pauses = [], [], []
    for cpu_ms, elapsed_ms, spent in play(world, days, BUDGET_MS, each_day):
        cpu.append(cpu_ms)
        elapsed.append(elapsed_ms)
        pauses.append(spent["collector"])
    rows = [(f"Slices of {BUDGET_MS} ms a day{label}", f"{len(cpu) / days:,.0f}")]
    for clock, times in (("CPU", sorted(cpu)), ("elapsed", sorted(elapsed))):
        high = times[len(times) * 999 // 1000]
        rows += [
            (f"Under 4 ms{label}, {clock}", f"{mean(each < 4 for each in times):.2%}"),
            (f"Over 8 ms{label}, {clock}", f"{sum(each > 8 for each in times)} of {len(times):,}"),
            (
                f"Median, 99.9th percentile and longest{label}, {clock}",
                f"{median(times):.1f}, {high:.1f} and {times[-1]:.1f} ms",
            ),
        ]
    return [*rows, (f"Longest collector pause{label}, elapsed", f"{max(pauses):.1f} ms")]


def step_rows(world, days, each_day=lambda: None):
    """Rows of a table of systems, from days played a step at a time, in CPU milliseconds.

    Each step's time includes that of a call of `tick`, and of a collection.
    """
    steps = defaultdict(list)
    for cpu_ms, _, spent in play(world, days, 0, each_day):
        del spent["collector"]
        steps[max(spent, key=spent.get)].append(cpu_ms)
    return [
        (
            name,
            f"{len(ms) / days:,.0f}",
            *(f"{n:.2f}" for n in (sum(ms) / days, median(ms), max(ms))),
        )
        for name, ms in steps.items()
    ]


def print_measures(rows):
    _print_table(("Measure", "Result"), rows)


def print_steps(title, rows):
    _print_table(
        (title, "Steps a day", "Ms a day, a `tick` for each", "Median step", "Longest step"), rows
    )


def _print_table(head, rows):
    for row in (head, ("---", *["---:"] * (len(head) - 1)), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
