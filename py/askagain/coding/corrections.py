"""What to tell someone whose project was saved before a rule of coding was corrected."""

from collections.abc import Iterator, Sequence

from askagain.coding.brands.brand_source import Sources
from askagain.coding.brands.catalogue import Catalogue
from askagain.coding.brands.listed import declared_in
from askagain.coding.citations.cited import CitedRuns
from askagain.coding.citations.same_page import respelt
from askagain.coding.matcher.answers import AnswerBlock
from askagain.coding.matcher.blocks import AnswerBlocks
from askagain.model.problem import Problem, corrected
from askagain.model.run import CodedRun, Run, SharedPlace
from askagain.model.wording import counted


def corrections(
    coded: Sequence[CodedRun],
    sources: Sources,
    blocks: AnswerBlocks,
    catalogue: Catalogue,
    cited: CitedRuns,
) -> Iterator[Problem]:
    vocabulary = catalogue.vocabulary
    joined = {one.name for one in sources.entries if declared_in(one.name, catalogue)}
    names: list[Run] = []
    ranks: list[Run] = []
    for indices, block in blocks.holding(sources.answers if vocabulary.names else ()):
        literal = AnswerBlock(block.answers, literal=True).namings(vocabulary)
        now = block.namings(vocabulary)
        for index, inside in indices:
            if set(literal[inside].brands or ()) != set(now[inside].brands or ()):
                names.append(coded[index].run)
            elif literal[inside].ranking != now[inside].ranking:
                ranks.append(coded[index].run)
    kinds = {
        "Source labels and hidden text are not mentions, and a name counts across markup or "
        "without the full stop of an abbreviation": names,
        "Tables, medals and other styles of list give ranks, ties hold in more languages, and "
        "steps of advice give none": ranks,
        "Declared brands that a list joins with “and” or numbers count each by itself": [
            coded[index].run
            for index, listed in (sources.lists.items() if joined else ())
            if any(entry.name in joined for entry in listed)
        ],
        "A brand after a tie keeps the place that its number gives it": [
            one.run for one in coded if any(type(g) is SharedPlace for g in one.ranking or ())
        ],
        "An engine's own search and shopping links, and its hidden markers, are no part of the "
        "sources": cited.cleaned,
        "A video or a mobile page is one page under all its addresses": [
            one.run for one in coded if any(respelt(c.url, c.page) for c in one.citations or ())
        ],
    }
    for rule, runs in kinds.items():
        if runs:
            message = f"{rule}. That applies to {counted(len(runs), 'run')}, such as this one."
            yield corrected(message, runs[0].file or None, runs[0].row or None)
