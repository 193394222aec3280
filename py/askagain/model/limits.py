"""Sizes past which work is refused at once, so that a browser tab never runs out of memory."""

MAX_INPUT_BYTES = 250_000_000
MAX_RUNS = 500_000
MAX_RUNS_PER_CELL = 5_000
MIN_RESAMPLES = 100
MAX_RESAMPLES = 100_000
MAX_JSON_DEPTH = 64
