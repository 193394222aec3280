"""Errors that a script, a spreadsheet or a chat window left where the answer should be."""

import re

from askagain.ingest.cell_words import is_nothing, is_sheet_error
from askagain.ingest.tables.statuses import BLANK_ANSWER, ERROR_TEXT
from askagain.model.run import VALID

LONGEST_PLAIN = 300  # characters
_LONGEST = 3000
_PLAIN = r"(?i)\W{0,2}(?:(?:api |request )?error|exception|timeout|timed out)(?:\W*$|\s*[:\]])"
# Only a program prints these, so they are errors even in a long text.
_PRINTED = (
    r"Error code: \d{3}\b|Traceback \(most recent|An error occurred \(\w+\)"
    r"|(?:[a-z_]+\.)*[A-Z]\w+(?:Error|Exception)[:(]|[45]\d\d (?:Client|Server) Error"
)
_WORDED = (
    r"(?i)(?:hmm\W+)?(?:something went wrong|an error (?:has )?occurred|there was an error)"
    r"(?:\W*$|[.!] (?:please|if this|try)| (?:while )?(?:generating|processing) )"
    r"|(?:http )?[45]\d\d:? (?:too many requests|internal|bad (?:gateway|request)|service unav"
    r"|resource.(?:exhausted|has)|unauthori|forbidden|gateway time)"
    r"|(?:too many requests|rate limit (?:reached|exceeded)|request timed out"
    r"|internal server error|network error)(?:\W*$|[.,:] (?:please|try))"
    r"|(?:\w+[ _])?api[ _]key (?:is )?(?:not (?:configured|set|found|valid)|missing|invalid)"
    r"|\W?no (?:ai overview|response|answer)(?: (?:was )?(?:shown|found|returned|available))?\W*$"
    r"|you['’]ve (?:reached|hit) (?:our|your|the) [\w ]{0,30}limit"
)
_COMPLAINT = (
    r"(?i)too many (?:requests|tokens|conn)|throttl|rate exceeded|not auth|unauthori|forbidden"
    r"|denied|\binvalid\b|malformed|timed out|\berror\b|exception|unavailable|not found"
    r"|is too long|isn.t supported|not supported|(?:n.t|not) have access|token.* expired|try again"
    r"|unable to process|missing authentication"
)


def answer_status(answer: str) -> str:
    """The status of a run that has only its answer text to show."""
    if is_nothing(answer):
        return BLANK_ANSWER
    return ERROR_TEXT if _is_logged_error(answer) else VALID


def _is_logged_error(answer: str) -> bool:
    if len(answer) > LONGEST_PLAIN:
        may_be = len(answer) <= _LONGEST and (":" in answer[:60] or answer.startswith("An error"))
        return may_be and re.match(_PRINTED, answer) is not None
    found = re.match(_PLAIN, answer) or re.match(_PRINTED, answer) or re.match(_WORDED, answer)
    return bool(found) or is_sheet_error(answer)


def is_complaint(message: str) -> bool:
    """Whether a response's only field is a server's reason for not answering."""
    return len(message) <= 2 * LONGEST_PLAIN and re.search(_COMPLAINT, message) is not None
