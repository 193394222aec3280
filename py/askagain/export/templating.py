"""HTML from the files in `templates/`. Every value is escaped in a template named *.html.

A named tuple reaches a template as a plain tuple, without its names: pass a dataclass or a dict.
A sentence that takes one, such as a rate, can be passed as a `Finding`.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from askagain.export.charts.kinds import lay_out
from askagain.export.charts.svg import drawn
from askagain.export.report.tables import fitted
from askagain.model.release import VERSION
from askagain.words import locale, say, sentence
from askagain.words.filling import FORMATS, clause

if TYPE_CHECKING:
    from minijinja import Environment

_FOLDER = Path(__file__).with_name("templates")


def render(name: str, /, **values: object) -> str:
    # minijinja escapes “/” too, which is needless and clutters every fraction and address.
    return _environment().render_template(name, **values).replace("&#x2f;", "/")


@cache
def _environment() -> "Environment":
    from minijinja import Environment

    filters: dict[str, Callable[..., object]] = {**FORMATS, "css_text": _css_text}
    filters |= {"sentence": sentence, "lay_out": lay_out, "drawn": drawn, "fitted": fitted}
    return Environment(
        loader=lambda name: (_FOLDER / name).read_text("utf-8"),
        filters=filters,
        globals={"say": say, "clause": clause, "language": locale.language.get, "version": VERSION},
        undefined_behavior="strict",
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _css_text(words: str) -> str:
    """Escapes every character for CSS, so that none can end the string or the stylesheet."""
    return "".join(f"\\{ord(letter):06x}" for letter in words)
