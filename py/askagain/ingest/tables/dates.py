"""Dates and times, read under one format for a whole column."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

DATE_FORMATS = {
    "ymd": "Year first, as in 2026-03-31",
    "dmy": "Day first, as in 31/03/2026",
    "mdy": "Month first, as in 03/31/2026",
    "epoch": "Seconds or milliseconds since 1970",
    "excel": "Spreadsheet day numbers, as in 46112",
    "swapped": "Text, and dates with their day and month swapped",
}
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_ZONE_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9,
    "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_CLOCK = (
    r"(?:^|[\st,_]+(?:at\s)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?\s*(?:([ap])\.?m\.?)?"
    r"\s*([a-z]{1,4})?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?:\s*\([a-z ]+\))?$"
)
_NUMERIC = r"(\d{1,4})([-/. ]) ?(\d{1,2})\2 ?(\d{1,4})\.?"
# As in file names, which can hold no colon: 20260302_090000, 2026-03-02T09-00-00.
_STAMP = r"(20\d\d)-?(\d\d)-?(\d\d)(?:[T_ -]|(?=\d{6}$))(\d\d)[-_.]?(\d\d)(?:[-_.]?(\d\d))?Z?"
FIRST_YEAR, LAST_YEAR = 1990, 2200


class BadDate(ValueError):
    def __init__(self, text: str, ambiguous: bool = False, year: int | None = None) -> None:
        self.text, self.ambiguous, self.year = text, ambiguous, year


def guess_format(texts: Iterable[str]) -> str:
    """Raises BadDate where day and month could be either way round."""
    found, undecided = "ymd", None
    for text in texts:
        if text[4:5] == "-" or len(text) > 80:
            continue
        if numeric := re.match(r"(?:[A-Za-z]{3,9},? )?(\d\d?)([-/. ]) ?(\d\d?)\2 ?\d\d", text):
            first, second = int(numeric[1]), int(numeric[3])
            if first > 12 or second > 12:
                return "dmy" if first > 12 else "mdy"
            found = "dmy"
            # Nobody writes the month first with full stops.
            if first != second and numeric[2] != ".":
                undecided = undecided or text
        elif re.fullmatch(r"\d{5}([.,]\d+)?", text):
            return "excel"
        elif re.fullmatch(r"\d{10}(\d{3}){0,3}(\.\d+)?", text):
            return "epoch"
    if undecided:
        raise BadDate(undecided, ambiguous=True)
    return found


def parse(text: str, date_format: str) -> date:
    """A date, a wall-clock time, or an instant in UTC. `date_format` may be a strptime pattern."""
    try:
        when = _parse(text, date_format)
    except (ValueError, OverflowError, re.error):
        raise BadDate(text) from None
    if not FIRST_YEAR <= when.year <= LAST_YEAR:
        raise BadDate(text, year=when.year)
    if isinstance(when, datetime) and when.tzinfo not in (None, UTC):
        return when.astimezone(UTC)
    return when


def may_be_swapped(texts: Iterable[str]) -> str:
    """A date whose day and month a spreadsheet may have swapped, since it left others as text."""
    made = [text for text in texts if re.match(r"\d{4}-\d\d-\d\d", text)]
    left = (re.match(r"(\d\d?)[/.-](\d\d?)[/.-]\d\d", text) for text in texts)
    if all(text[8:10] <= "12" for text in made) and any(
        found and max(map(int, found.groups())) > 12 for found in left
    ):
        return next((text for text in made if text[5:7] != text[8:10]), "")
    return ""


def swapping(texts: Iterable[str]) -> Callable[[str, str], date]:
    order = guess_format(texts)
    return lambda text, _: parse(re.sub(r"^(\d{4})-(\d\d)-(\d\d)", r"\1-\3-\2", text), order)


def is_date(text: str) -> bool:
    try:
        parse(text, guess_format([text]))
    except BadDate as bad:
        return bad.ambiguous
    return True


def is_clock(text: str) -> bool:
    return len(text) < 40 and re.match(_CLOCK, text.lower()) is not None


def _parse(text: str, date_format: str) -> date:
    if len(text) > 80:
        raise ValueError(text)
    if "%" in date_format:
        when = datetime.strptime(text, date_format)  # noqa: DTZ007
        return when if re.search("%[HIcX]", date_format) else when.date()
    if ":" not in text and (stamp := re.fullmatch(_STAMP, text)):
        return datetime.fromisoformat(
            "{}-{}-{}T{}:{}:{}".format(*stamp.groups("00")) + "Z" * (text[-1] == "Z")
        )
    if text[4:5] == "-" or (len(text) == 8 and text.isdecimal()) or text[8:9] == "T":
        try:
            return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
        except ValueError:
            pass
    if re.fullmatch(r"\d+([.,]\d+)?", text):
        return _counted(float(text.replace(",", ".")), date_format)
    return _spelled(" ".join(text.lower().split()), date_format)


def _counted(number: float, date_format: str) -> date:
    if date_format == "excel":
        when = datetime.combine(date(1899, 12, 30), time()) + timedelta(
            seconds=round(number * 86400)
        )
        return when.date() if number.is_integer() else when
    if date_format != "epoch":
        raise ValueError(number)
    while 1e11 < number < 1e20:
        number /= 1000
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=number)


def _spelled(text: str, date_format: str) -> date:
    clock = re.search(_CLOCK, text)
    day = _day(text[: clock.start()] if clock else text, date_format)
    if not clock:
        return day
    hour, minute, second, fraction, half, zone, sign, hours, minutes = clock.groups("")
    if half and not 1 <= int(hour) <= 12:
        raise ValueError(text)
    full_hour = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)
    moment = time(full_hour, int(minute), int(second or 0), int(fraction[:6].ljust(6, "0")))
    return datetime.combine(day, moment, _zone(zone, sign, hours, minutes))


def _zone(name: str, sign: str, hours: str, minutes: str) -> tzinfo | None:
    if sign:
        offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
        return timezone(-offset if sign == "-" else offset)
    if name and name not in _ZONE_HOURS:
        raise ValueError(name)
    return timezone(timedelta(hours=_ZONE_HOURS[name])) if name else None


def _day(text: str, date_format: str) -> date:
    text = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", "", text)
    text = re.sub(r"(\d+)年(\d+)月(\d+)日", r"\1-\2-\3", text)
    if numeric := re.fullmatch(_NUMERIC, text):
        order = "ymd" if len(numeric[1]) == 4 else date_format
        parts = dict(zip(order, map(int, numeric.group(1, 3, 4)), strict=True))
        return date(_full_year(parts["y"]), parts["m"], parts["d"])
    words = [
        word for word in re.findall(r"[^\W\d]+", text) if word not in ("st", "nd", "rd", "th", "of")
    ]
    numbers = re.findall(r"\d+", text)
    months = [n for n, name in enumerate(_MONTHS, 1) if words and name.startswith(words[0])]
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) != 2 or not months:
        raise ValueError(text)
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return date(_full_year(int(year)), months[0], int(day))


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year
