"""How long work tells a front where it stands."""

from collections.abc import Callable

# Takes the step's name, such as "Reading week1.csv", and the share of that step that is done.
Progress = Callable[[str, float], None]


def silent(_step: str, _fraction: float) -> None:
    """Progress for callers that show none."""
