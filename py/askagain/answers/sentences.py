"""Where a sentence ends."""

import re

from askagain.answers.edits import Span

_ABBREVIATIONS = r"e\.g|i\.e|vs|incl|viz|ex|esp|z\. B|z\.B|bzw|no|nr|dr|mr|mrs|st"
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{word})\.)" for word in _ABBREVIATIONS.split("|"))
# Punctuation that can end a sentence, with the quotes and emphasis that close after it.
STOP = rf"[.!?。！？]{_NOT_ABBREVIATED}[*_”\")]{{0,3}}"
# A full stop after an initial, “Inc” or an inline item's number does not end a sentence.
_END = re.compile(
    r"(?=[.!?。！？)])(?:(?<!\b[A-Z])(?<!\.[a-z])(?<![ )]\d)(?<![ )]\d\d)(?<!\bCo)(?<!\bInc|\bLtd)"
    rf"{STOP}\s++(?=[^a-z])|[。！？]"
    # Text that is taken from a web page often runs its lines together.
    r"|\.(?<=[a-z)]\.)(?=[A-Z][A-Za-z]++[ :])|\)(?=[A-Z][A-Za-z]))"
)


def sentence_in(text: str, first: int, last: int, span: Span) -> Span:
    """The sentence around a span, looked for between two positions on its line."""
    for stop in _END.finditer(text, first, last):
        if stop.end() <= span[0]:
            first = stop.end()
        elif stop.start() >= span[1]:
            return first, stop.end()
    return first, last
