"""What the page needs beside the client report's preview, for the analyst to choose from."""

from collections.abc import Iterator

from askagain.bridge.replies import (
    Issue,
    OfferedAction,
    OfferedQuote,
    OfferedSection,
    ReportForm,
)
from askagain.export.client.document import SECTIONS
from askagain.export.client.markup import shortened
from askagain.export.client.material import Material
from askagain.export.client.quotes import Quote, chosen_quotes, offered_quotes
from askagain.model.problem import Action
from askagain.model.result import Notice
from askagain.study.ranges import MOST_QUOTES
from askagain.views.overview.notices import opening_notices, wording_notice
from askagain.views.overview.picture import Picture
from askagain.workspace.report import Report
from askagain.workspace.state import Loaded

_PLAIN = Notice(
    "These runs give no leaderboard, as the Overview explains. So this file holds your own views, "
    "in an analyst's words, and your additions are not in it.",
    "warning",
    actions=(Action("See the Overview", screen="overview"),),
)
_GONE = "An answer outside this period or these filters. It is not printed."


def report_form(report: Report, loaded: Loaded) -> ReportForm:
    material = report.material
    found = {one.id: one for one in chosen_quotes(material.picture)} if material else {}
    return ReportForm(
        notices=tuple(_before_sending(material)) if material else (_PLAIN,),
        doubts=tuple(Issue.of(one) for one in loaded.warnings if one.doubt),
        sections=tuple(
            OfferedSection(name, one.title, one.lack * (name in report.empty))
            for name, one in SECTIONS.items()
        ),
        actions=tuple(OfferedAction(one.id, one.client) for one in material.steps)
        if material
        else (),
        quotes=tuple(
            _offer(found[one], loaded) if one in found else OfferedQuote(one, _GONE, "")
            for one in loaded.study.report.quotes
        ),
        most_quotes=MOST_QUOTES,
    )


def _before_sending(material: Material) -> Iterator[Notice]:
    yield from opening_notices(material.picture)
    yield from wording_notice(material.picture)


def quotable(loaded: Loaded, search: str) -> list[OfferedQuote]:
    return [_offer(one, loaded) for one in offered_quotes(Picture(loaded.filtered), search)]


def _offer(quote: Quote, loaded: Loaded) -> OfferedQuote:
    target = loaded.merged.target
    names = f"{'names' if target in (quote.coded.brands or ()) else 'leaves out'} {target}"
    about = ", ".join(filter(None, [quote.origin, target and names]))
    return OfferedQuote(quote.id, f"{quote.prompt} ({about})", shortened(" ".join(quote.lines)))
