"""The IP ranges that crawlers' makers publish, used to detect forged user agents."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from itertools import accumulate

from askagain.model.crawlers import CRAWLERS
from askagain.model.reading import InputFile

_LARGEST = 5_000_000
# Amazon's list is JSON within a web page, where its quotes may be escaped.
_PREFIX = rb"""ip(?:v[46])?_?[Pp]refix\W{1,2}(?:quot;)?\s*:\s*\W{1,2}(?:quot;)?([\da-fA-F.:/]+)"""
_IPV6 = 1 << 128  # keeps the two kinds of address apart
# A proxy's own address, which says nothing of the client.
_LOCAL = r"10\.|127\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|::1$|f[cde]"
_MASKED = r"(?:\.0|::)$"  # hosts blank an address's end for privacy


class AddressList:
    def __init__(self, prefixes: Iterable[str]) -> None:
        networks = [ip_network(prefix, strict=False) for prefix in prefixes]
        spans = sorted(
            (start := int(one[0]) + _IPV6 * (one.version == 6), start + one.num_addresses)
            for one in networks
        )
        self._starts = [start for start, _ in spans]
        self._ends = list(accumulate((end for _, end in spans), max))

    def holds(self, client: str) -> bool | None:
        """None where the log hides the client."""
        text = client.lower().removeprefix("::ffff:")
        try:
            address = ip_address(text)
        except ValueError:
            return None
        number = int(address) + _IPV6 * (address.version == 6)
        at = bisect_right(self._starts, number)
        if at and number < self._ends[at - 1]:
            return True
        return None if re.match(_LOCAL, text) or re.search(_MASKED, text) else False


def prefixes_in(data: bytes) -> list[str]:
    """The IP prefixes in an address list, or none if the file is something else."""
    start = data[:200].lstrip(b"\xef\xbb\xbf \r\n\t")
    is_list = start[:1] == b"<" or (start[:1] == b"{" and b'"prefixes"' in data[:2000])
    found = re.findall(_PREFIX, data) if is_list and len(data) <= _LARGEST else []
    return [prefix.decode() for prefix in found]


def crawlers_listed(name: str) -> list[str]:
    """The crawlers that a list's file name refers to. Its content does not name them."""
    bare = name.rpartition("/")[2].lower()
    return [
        token
        for token, one in CRAWLERS.items()
        if token.lower() in bare or (one.list_name and re.search(one.list_name, bare))
    ]


def address_lists(files: Iterable[InputFile]) -> dict[str, AddressList]:
    """The lists by crawler, or none if any is damaged. `read_site_files` reports the damage."""
    prefixes: dict[str, list[str]] = {}
    for file in files:
        for token in crawlers_listed(file.name):
            prefixes.setdefault(token, []).extend(prefixes_in(file.data))
    try:
        return {token: AddressList(own) for token, own in prefixes.items() if own}
    except ValueError:
        return {}
