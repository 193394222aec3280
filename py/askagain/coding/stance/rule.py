"""Each mention earns points from its signs, and a brand's best mention decides."""

from collections.abc import Sequence

from askagain.answers.statements import Statement
from askagain.coding.stance import cues
from askagain.coding.stance.signs import Signs
from askagain.model.run import StanceGuess

_WARNS, _FAULTED = 2, 1
_ENDORSED = 5  # a praised mention with this many points outweighs one warning


def _points(one: Signs) -> int:
    """Above zero, the mention recommends the brand. docs/methods/stance.md gives the accuracy."""
    return (
        3 * (one.is_bold + one.is_described)
        + 2 * (one.leads + one.opens + one.is_praised + one.is_offered)
        + one.is_under_praise
        - 2 * (one.is_outshone + one.is_in_brackets + one.is_under_aside + one.is_in_cell)
        - 3 * one.is_well_known_source
        - 4 * (one.is_aside + one.is_for_research)
        - 6 * one.is_source
    )


def guess(statements: Sequence[Statement], prompt: str, answer: str) -> StanceGuess:
    """`statements` holds one brand's mentions in the answer."""
    if not statements:
        return StanceGuess("unclear")
    asked, own = prompt.lower(), list(map(Signs, statements))
    is_asked_about = any(one.name.lower() in asked for one in statements)
    wants_choices = bool(cues.ASKS_FOR_CHOICES.search(asked)) or " " not in asked
    # A brand that the prompt names is usually just described, so it loses points.
    wants_others = is_asked_about and bool(cues.ASKS_FOR_OTHERS.search(asked))
    is_doubted = wants_others or bool(cues.ASKS_FOR_FAULTS.search(asked))
    points = [
        _points(one)
        + wants_choices
        - is_asked_about * (7 if is_doubted else 2 if one.is_praised else 6)
        for one in own
    ]
    wants_warnings = bool(cues.WARNING_HEADING.search(asked))
    warnings = [_warning(one, wants_warnings) for one in own]
    best, worst = statements[points.index(max(points))], statements[warnings.index(max(warnings))]
    endorsements = sum(
        earned >= _ENDORSED and one.is_praised and not warning
        for earned, warning, one in zip(points, warnings, own, strict=True)
    )
    # An answer about one brand may close on “it”, without the name.
    closing = is_asked_about and not wants_others and cues.WARNS_AFTER.search(answer[-300:].lower())
    if sum(warnings) + _WARNS * bool(closing) >= _WARNS * (1 + endorsements):
        return StanceGuess("against", worst.sentence)
    if (
        max(points) >= 0
        and not any(one.leads for one in own)
        and not _has_cues(answer[:2000].lower())
    ):
        return StanceGuess("unclear", best.sentence)
    for one, earned in zip(own, points, strict=True):
        if earned > 0 and cues.SINGLES_OUT.search(f"{one.before[-50:]} {one.after[:60]}"):
            return StanceGuess("pick", one.statement.sentence)
    return StanceGuess("option" if max(points) > 0 else "passing", best.sentence)


def _has_cues(text: str) -> bool:
    """Whether the text seems to be in a language that the cues cover."""
    return len({*cues.KNOWN_LANGUAGE.findall(text)}) > 1 or bool(cues.PRAISE.search(text))


def _warning(one: Signs, wants_warnings: bool) -> int:
    if found := cues.WARNS_BEFORE.search(one.before):
        return _WARNS * (not cues.REVERSAL.search(one.before, 0, found.start()))
    if one.is_aside or one.is_source or one.is_in_cell:
        return 0
    if cues.WARNS_AFTER.search(f"{one.after[:80]}\n{one.details}"):
        return _WARNS
    if one.leads and cues.WARNING_HEADING.search(one.heading):
        return _WARNS
    if one.is_praised or one.is_under_praise:
        return 0
    said = f"{one.statement.own_after.lower()} {one.details}"
    if not wants_warnings:
        return _FAULTED * bool(cues.FAULT.search(said))
    # A table that answers “which is worst?” often ranks them all, the good ones too.
    is_listed = one.leads and not one.statement.block.cells
    return _WARNS * (len(cues.FAULT.findall(said)) + is_listed > len(cues.PRAISE.findall(said)))
