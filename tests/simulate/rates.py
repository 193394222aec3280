"""How often the roster interval and the weekly change's interval cover the truth.

Each study draws its prompts from a fixed population, in which a prompt has a true rate for each of
two weeks. The truths are that population's means.
"""

import random
from datetime import date
from math import exp
from statistics import fmean

from askagain.metrics.intervals import wilson
from askagain.model.progress import silent
from askagain.model.run import CodedRun, Run
from askagain.model.study import Study
from askagain.views.report.changes import change_of
from askagain.views.report.weekly import periods_of
from askagain.views.visibility.roster import roster_rate
from builders import assembled

STUDIES = 1000
POPULATION = 2000
DESIGNS = ((2, 7), (5, 3), (5, 14), (10, 7), (30, 7))  # prompts, and runs in a week
MONDAYS = (date(2026, 3, 2), date(2026, 3, 9))
STUDY = Study(target="A")


def logits(mean, spread, *, drift=0.0, rise=0.0):
    def draw(rng):
        level = rng.gauss(mean, spread)
        weeks = level + rng.gauss(0, drift), level + rng.gauss(0, drift) + rise
        return tuple(1 / (1 + exp(-logit)) for logit in weeks)

    return draw


SCENARIOS = {
    "Varied prompts, no change": logits(-0.8, 1.5),
    "Rarely named, no change": logits(-3.5, 1.0),
    "Nearly always or never, no change": lambda rng: (0.97 if rng.random() < 0.3 else 0.02,) * 2,
    "Prompts drift, no change overall": logits(-0.8, 1.5, drift=0.7),
    "Prompts drift, and all rise": logits(-0.8, 1.5, drift=0.7, rise=1.0),
    "One prompt in ten leaps": lambda rng: (0.05, 0.95 if rng.random() < 0.1 else 0.05),
}


def population_of(name, rng):
    prompts = [SCENARIOS[name](rng) for _ in range(POPULATION)]
    # With each prompt's mirror image added, the true change is exactly zero.
    return prompts + [weeks[::-1] for weeks in prompts] if "no change" in name else prompts


def intervals(prompts, runs, rng):
    """The second week's roster interval, Wilson's on its pooled runs, and the change's interval."""
    coded = [
        CodedRun(Run(str(at), "e", "1", time=day), ("A",) * (rng.random() < rate), None, None)
        for at, rates in enumerate(prompts)
        for day, rate in zip(MONDAYS, rates, strict=True)
        for _ in range(runs)
    ]
    week = periods_of(assembled(coded, STUDY), silent)[-1]
    [(group, tallies)] = week.groups.items()
    rate = roster_rate(tally.mention for tally in tallies)
    change = change_of(week.pairs(group), "mention")
    return (rate.low, rate.high), wilson(rate.hits, rate.total), (change.low, change.high)


def covering(found, truth):
    return 100 * fmean(low <= truth <= high for low, high in found)


def table(title, rows):
    heading = [title, "Truth", *(f"{prompts}×{runs}" for prompts, runs in DESIGNS)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def run() -> str:
    levels, changes = [], []
    for name in SCENARIOS:
        rng = random.Random(1)
        population = population_of(name, rng)
        before, after = map(fmean, zip(*population, strict=True))
        levels.append([name, f"{100 * after:.0f}%"])
        changes.append([name, f"{100 * (after - before):+.0f}"])
        for prompts, runs in DESIGNS:
            studies = [
                intervals(rng.choices(population, k=prompts), runs, rng) for _ in range(STUDIES)
            ]
            roster, pooled, change = zip(*studies, strict=True)
            levels[-1].append(f"{covering(roster, after):.0f} ({covering(pooled, after):.0f})")
            claimed = 100 - covering(change, 0)
            changes[-1].append(f"{covering(change, after - before):.0f} ({claimed:.0f})")
    return "\n\n".join(
        [
            table("Rate covered, %: roster (pooled Wilson)", levels),
            table("Change covered, % (zero left out)", changes),
        ]
    )
