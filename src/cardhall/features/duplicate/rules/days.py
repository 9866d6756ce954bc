"""The hall's days, which turn at midnight in its time zone. A zone of None is the machine's own."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, tzinfo

ONE_DAY = timedelta(days=1)


def day_at(moment: float, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(moment, zone).date()


def end_of(day: date, zone: tzinfo | None) -> float:
    return datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def week_of(day: date) -> list[date]:
    """Monday to Sunday."""
    return [day + (number - day.weekday()) * ONE_DAY for number in range(7)]


def streak(played: Collection[date], today: date) -> int:
    """Days running up to today, or up to yesterday while today's can still be played."""
    return _run_to(played, today) or _run_to(played, today - ONE_DAY)


def best_streak(played: Collection[date]) -> int:
    return max((_run_to(played, day) for day in played if day + ONE_DAY not in played), default=0)


def _run_to(played: Collection[date], last: date) -> int:
    days = 0
    while last - days * ONE_DAY in played:
        days += 1
    return days
