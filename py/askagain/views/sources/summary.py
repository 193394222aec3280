"""The Sources view in sentences. Each comes with the runs of its first count."""

from collections.abc import Iterator

import numpy as np

from askagain.model.result import Focus
from askagain.model.wording import counted, listing
from askagain.views.overview.words import during, on
from askagain.views.sources.cited import Source, Sources, engine_links
from askagain.views.sources.pages import answers_to

_MOST_SENTENCES = 3
_MOST_RIVALS = 2
_LEAST_MISSED = 3  # for a sentence after the first


def _reach(source: Source) -> str:
    """Against the prompts on which it comes up, since a page seldom speaks to a whole roster."""
    prompts = {coded.run.prompt for coded in source.citing}
    asked = answers_to(source.sample, prompts)
    which = "the one prompt" if len(prompts) == 1 else f"the {len(prompts):,} prompts"
    return f"{source.cited:,} of the {counted(asked, 'answer')} to {which} where it comes up"


def _who(source: Source) -> str:
    names = [name for name, _ in source.rivals]
    if all(times == source.missed for _, times in source.rivals):
        return listing(names, 3)
    usual = [name for name, times in source.rivals if 2 * times > source.missed]
    if usual:
        return f"a rival (mostly {listing(usual[:_MOST_RIVALS])})"
    return f"a rival (such as {' or '.join(names[:_MOST_RIVALS])})"


def to_pursue(sources: Sources, target: str) -> Iterator[tuple[str, Focus]]:
    last = None
    for (one,) in sources.first_of_each_engine()[:_MOST_SENTENCES]:
        if last and one.missed < _LEAST_MISSED:
            continue
        where, answers = on(one.sample), counted(one.missed, "answer")
        days = "" if last and last.sample.days == one.sample.days else during(one.sample.days)
        if last and last.address == one.address:
            words = (
                f"The same page is cited{where} in {answers} with a rival and without "
                f"{target}{days}."
            )
        else:
            words = (
                f"{one.address} is cited{where} in {answers} that "
                f"{'names' if one.missed == 1 else 'name'} {_who(one)} and not {target}{days}. "
                f"In all, it is in {_reach(one)}."
            )
        yield words, one.missed_runs
        last = one


def most_cited(sources: Sources) -> Iterator[tuple[str, Focus]]:
    sites = sources.where(~engine_links(sources.column("address")))
    by_address = sites.highest_first(-np.unique(sites.column("address"), return_inverse=True)[1])
    ranked = by_address.highest_first(by_address.column("cited"))
    for (one,) in ranked.first_of_each_engine()[:_MOST_SENTENCES]:
        yield (
            f"No page is cited more{on(one.sample)} than {one.address}: "
            f"it is in {_reach(one)}{during(one.sample.days)}.",
            one.cited_runs,
        )
