"""What people write after a brand's name without meaning another brand."""

import re

_SUFFIXES = (
    r"(?:[ ,]+(?:inc|incorporated|llc|ltd|limited|corp|corporation|co|company|plc|gmbh|ag|s\.?a|bv"
    r"|group|holdings|software|technologies|labs|app|hq|ai)\.?|\.(?:com|io|ai|co|app|net|org|so)){1,3}$"
)
LONGEST_NAME = 80


def unadorned(name: str) -> str:
    """In lower case, and without a note in brackets or an ending such as “Inc” or “.com”."""
    text = name.strip().casefold()
    if len(text) > LONGEST_NAME:
        return text
    return re.sub(_SUFFIXES, "", re.sub(r"\s*\([^()]*\)$", "", text))
