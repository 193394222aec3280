"""Days on which an engine cites nothing, where its other days rule out chance."""

import numpy as np

from askagain.dataset.columns import Flags, Numbers

# -ln(p) for p of about 1 in 20,000. It is also the expected number of citing runs at which a day
# without any is that unlikely.
_LEAST_SURPRISE = 10


def on_bare_days(days: Numbers, cell: Numbers, cites: Flags) -> Flags:
    day = np.unique(days, return_inverse=True)[1]
    return _on_bare_day(day, cell, cites) | _in_bare_stretch(day, cell, cites)


def _on_bare_day(day: Numbers, cell: Numbers, cites: Flags) -> Flags:
    """Runs of a day that cites nothing, by their prompts' rates on the days that cite something."""
    is_usual = np.bincount(day, cites)[day] > 0
    share = np.bincount(cell, cites) / np.maximum(1, np.bincount(cell, is_usual))
    found: Flags = np.bincount(day, share[cell] * ~is_usual).round(9)[day] >= _LEAST_SURPRISE
    return found


def _in_bare_stretch(day: Numbers, cell: Numbers, cites: Flags) -> Flags:
    """Runs of consecutive days that cite nothing, where Fisher's exact test rules out chance."""
    is_usual = np.bincount(day, cites) > 0
    stretch, is_bare = np.cumsum(is_usual)[day], ~is_usual[day]
    cells = int(cell.max()) + 1
    keys, bare = np.unique((stretch.astype(np.int64) * cells + cell)[is_bare], return_counts=True)
    of_stretch, of_cell = (one.astype(np.intp) for one in np.divmod(keys, cells))
    runs, blank = (np.bincount(one, minlength=cells)[of_cell] for one in (cell, cell[~cites]))
    log_factorial = np.cumsum(np.log(np.arange(len(day) + 1).clip(1)))
    of_all, of_blank = (log_factorial[one] - log_factorial[one - bare] for one in (runs, blank))
    surprise = np.bincount(of_stretch, of_all - of_blank, len(is_usual) + 1)
    found: Flags = is_bare & (surprise >= _LEAST_SURPRISE)[stretch]
    return found
