"""Recognizing the times in a form's export by their values, and finding a student's latest submission."""

import re
from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from dateutil import parser

from ninegrid.utils.text import normalize_text

# The time of one row under each reading: a column, and whether its dates start with the day.
type Reading = tuple[str, bool]
type Times = Mapping[Reading, datetime]

MAX_TIME_LENGTH = 80
EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EXCEL_SERIAL = re.compile(r"[45]\d{4}(?:[.,]\d+)?")  # The years 2009 to 2064.
UNIX_TIME = re.compile(r"(1[5-9]\d{8})(?:\d{3}|\.\d+)?")  # In seconds or milliseconds, from 2017 to 2033.
NUMERIC_DATE = re.compile(r"(?<![\d/])(\d{4}|\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d?)(?![\d/])")
MONTH_NAME = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b", re.IGNORECASE)
CLOCK_TIME = re.compile(r"\d:\d\d(?::\d\d)? ?[AP]M", re.IGNORECASE)  # Without AM or PM it may be a duration.
ZONE_NAME = re.compile(r"\b(?:[A-Z]{2,3}T|UTC)\b(?![-+])")
DAYLIGHT_ZONE_NAME = re.compile(r"[A-Z]+DT|[CEW]EST|BST")
REWRITES = [
    (r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?日", r"\1-\2-\3 "),
    (r"(?:星期|周).", " "),
    (r"(?:上午|凌晨|早上) ?([\d:]+)", r" \1 AM"),
    (r"(?:下午|晚上|中午) ?([\d:]+)", r" \1 PM"),
    ("上午", "AM"),
    ("下午", "PM"),
    (r"(?:GMT|UTC)(?=[-+])", ""),  # dateutil reads GMT+8 as POSIX does, with the opposite sign.
]


def parse_time(cell: str, is_day_first: bool) -> datetime | None:
    """Return None unless `cell` is a time whose day and month can be in the given order."""
    text = normalize_text(cell[:MAX_TIME_LENGTH]).strip()
    if EXCEL_SERIAL.fullmatch(text):
        return EXCEL_EPOCH + timedelta(days=float(text.replace(",", ".")))
    if match := UNIX_TIME.fullmatch(text):
        return UNIX_EPOCH + timedelta(seconds=int(match[1]))
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text)
    date = NUMERIC_DATE.search(text)
    if not (date or CLOCK_TIME.search(text) or (MONTH_NAME.search(text) and re.search(r"\d", text))):
        return None
    is_year_first = bool(date and len(date[1]) == 4)
    if date and not is_year_first and int(date[3 if is_day_first else 1]) > 12:
        return None
    try:
        time = parser.parse(ZONE_NAME.sub("", text), dayfirst=is_day_first and not is_year_first)
        # The times of one form are in one region, so only the change to daylight saving time matters.
        shift = timedelta(hours=any(map(DAYLIGHT_ZONE_NAME.fullmatch, ZONE_NAME.findall(text))))
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC) - shift
    except ValueError, OverflowError:
        return None


def parse_time_column(cells: Sequence[str]) -> dict[bool, dict[str, datetime]]:
    """Return the time of each cell, for each date order that fits the most cells and over half of them."""
    readings = {
        is_day_first: {cell: time for cell in cells if (time := parse_time(cell, is_day_first))}
        for is_day_first in (False, True)
    }
    min_count = max(*map(len, readings.values()), len(set(cells)) // 2 + 1)
    return {is_day_first: times for is_day_first, times in readings.items() if len(times) >= min_count}


def find_latest(times: Sequence[Times], answers: Sequence[Hashable]) -> int | None:
    """Return the index of the latest row, or None if the times do not determine the latest answer."""
    latest: dict[Hashable, int] = {}
    for reading in set(times[0]).intersection(*times):
        last_time = max(row[reading] for row in times)
        newest = {answers[index]: index for index, row in enumerate(times) if row[reading] == last_time}
        if len(newest) == 1:
            latest |= newest
    return next(iter(latest.values())) if len(latest) == 1 else None
