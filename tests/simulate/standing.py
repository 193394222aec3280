"""How often the interval for these prompts, a lead's interval and a rank's range hold the truth.

A world fixes each brand's true rate on each prompt, and each study asks those same prompts again.
Long answers name more of every brand, so two brands' mentions are not independent.
"""

import random
from math import exp
from statistics import fmean

from askagain.metrics.fixed_roster import rank_range
from askagain.model.run import CodedRun, Run
from askagain.views.overview.standing import PromptRuns, lead_over, rates_of

STUDIES = 500
BRANDS = "ABCDEFG"  # the target, then six rivals
DESIGNS = {
    "2×60": [60] * 2,
    "8×3": [3] * 8,
    "24×7": [7] * 24,
    "40×1": [1] * 40,
    "Uneven": [1, 2, 7, 14] * 4,
}
WORLDS = {  # the mean and the spread of the logits
    "Varied prompts": (-0.5, 1.5),
    "Prompts alike": (0.0, 0.1),
    "Rarely named": (-3.0, 1.0),
    "Nearly always or never": (-1.0, 5.0),
}
LENGTHS = (-1.0, 1.0)  # what a short and a long answer add to every logit
RUN = Run("", "", "")


def chances(logits):
    return [[1 / (1 + exp(-logit - length)) for logit in logits] for length in LENGTHS]


def answer(prompt, rng):
    named = [
        b for b, chance in zip(BRANDS, rng.choice(prompt), strict=True) if rng.random() < chance
    ]
    return CodedRun(RUN, tuple(named), None, None)


def covered(world, design, rng):
    """Whether the target's rate, its lead over one rival and its rank were each covered."""
    prompts = [chances([rng.gauss(*world) for _ in BRANDS]) for _ in design]
    ours, *theirs = (fmean(own[at] for one in prompts for own in one) for at in range(len(BRANDS)))
    asked = [
        PromptRuns("", [answer(prompt, rng) for _ in range(runs)], "A")
        for prompt, runs in zip(prompts, design, strict=True)
    ]
    low, high = rates_of(asked, "A")["A"].fixed
    leads = [lead_over(asked, rival) for rival in BRANDS[1:]]
    best, worst = rank_range(leads)
    return (
        low <= ours <= high,
        leads[0].low <= ours - theirs[0] <= leads[0].high,
        best <= 1 + sum(rate > ours for rate in theirs) <= worst,
    )


def run() -> str:
    rows = [["Covered, %: rate / lead / rank", *DESIGNS], ["---"] * (len(DESIGNS) + 1)]
    for name, world in WORLDS.items():
        rng = random.Random(1)
        rows.append([name])
        for design in DESIGNS.values():
            studies = [covered(world, design, rng) for _ in range(STUDIES)]
            shares = (100 * fmean(one) for one in zip(*studies, strict=True))
            rows[-1].append(" / ".join(f"{share:.0f}" for share in shares))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
