"""The remedy where empty runs, which agree with each other, raise a score."""

from askagain.model.result import Notice

SKIPPING = Notice(
    "Pairs of empty runs raise these figures. To leave them out, set two empty sets to be skipped.",
    "warning",
)
