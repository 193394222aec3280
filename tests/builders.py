"""Short ways to make coded runs for tests of the analyses."""

from types import SimpleNamespace

from askagain.dataset.assembly import assemble
from askagain.model.run import Citation, CodedRun, Run
from askagain.model.study import Study


def coded(brands, prompt="p1", engine="e1", run="1", *, cites=None, ranking=None, **run_fields):
    """`brands` is any iterable, so "ABC" is three. `cites` holds pages, or (page, owner)."""
    citations = None
    if cites is not None:
        pairs = [(cite, None) if isinstance(cite, str) else cite for cite in cites]
        citations = tuple(
            Citation(f"https://{page}", page, page.split("/")[0], owner) for page, owner in pairs
        )
    named = None if brands is None else tuple(brands)
    return CodedRun(Run(prompt, engine, str(run), **run_fields), named, ranking, citations)


def assembled(runs, study, names_target=lambda _text: False):
    """The dataset of runs that a test coded itself."""
    own = [study.target] if study.target else []
    tracked = tuple(dict.fromkeys([*own, *(brand.name for brand in study.brands)]))
    coding = SimpleNamespace(runs=list(runs), target=study.target, tracked=tracked, notes=())
    coding.own, coding.names_target = frozenset(own), names_target
    coding.mentions = lambda _run: ()
    return assemble(coding, study)


def dataset(runs, **study_fields):
    return assembled(runs, Study(**study_fields))
