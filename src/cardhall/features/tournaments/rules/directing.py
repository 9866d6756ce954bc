"""What a director does to a tournament. Each gives it as it then is, or refuses. `progress` does the rest."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from itertools import count

from cardhall.features.tournaments.rules import plans, progress
from cardhall.features.tournaments.rules.acts import Doer, noted, require_open, require_unfinished
from cardhall.features.tournaments.rules.model import DRAWN_EACH_ROUND, Cards, Match, Result, Tournament
from cardhall.hall.errors import Conflict
from cardhall.i18n import Refusal

MOST_CLAIMS = 3


def start(tournament: Tournament, zone: tzinfo | None) -> Tournament:
    if tournament.state == "running":
        return tournament
    require_open(tournament)
    plan, rounds = tournament.plan, progress.round_count(tournament)
    if refusal := plans.why_not_start(plan, len(tournament.entries)):
        raise refusal
    is_league = plan.every_days is not None and tournament.starts_at is not None
    dates = (
        days_after(tournament.starts_at or 0, n * (plan.every_days or 0), zone)
        for n in range(rounds * is_league)
    )
    plan = replace(plan, rounds=rounds) if plan.format in DRAWN_EACH_ROUND else plan
    return replace(tournament, state="running", plan=plan, asks={}, dates=tuple(dates))


def days_after(moment: float, days: int, zone: tzinfo | None) -> float:
    """At the same time by the hall's clock, whatever summer time does."""
    return (datetime.fromtimestamp(moment, zone) + timedelta(days=days)).timestamp()


def next_week(
    tournament: Tournament, new_id: str, secret: str, now: float, zone: tzinfo | None
) -> Tournament:
    """The next of a series, made from one that is about to start."""
    weeks = (days_after(tournament.starts_at or now, 7 * number, zone) for number in count(1))
    fresh = replace(tournament, entries=(), entered=0, asks={}, held=False, start_tried=False)
    return replace(fresh, id=new_id, secret=secret, starts_at=next(at for at in weeks if at > now))


def set_rounds(tournament: Tournament, rounds: int) -> Tournament:
    require_open(tournament)
    plan = replace(tournament.plan, rounds=rounds)
    plans.check(plan, tournament.starts_at, tournament.club)
    return replace(tournament, plan=plan)


def hold(tournament: Tournament, held: bool) -> Tournament:
    require_unfinished(tournament)
    return replace(tournament, held=held)


def cancel(tournament: Tournament, by: Doer) -> Tournament:
    if tournament.state == "cancelled":
        return tournament
    require_unfinished(tournament)
    return noted(replace(tournament, state="cancelled"), by, "cancel")


def move_date(tournament: Tournament, by: Doer, number: int | None, at: float) -> Tournament:
    """Of a league's round, or with None of the start."""
    if number is None:
        require_open(tournament)
        return replace(tournament, starts_at=at, start_tried=False)
    require_unfinished(tournament)
    if not 1 <= number <= len(tournament.dates):
        raise Refusal("no_such_round")
    dates = (*tournament.dates[: number - 1], at, *tournament.dates[number:])
    if list(dates) != sorted(dates):
        raise Conflict("dates_out_of_order")
    until = max(at, by.at) + 60 * tournament.plan.wait_minutes
    waiting = (replace(m, wait_until=until) for m in tournament.matches if m.round == number and m.is_live)
    moved = replace(
        tournament, dates=dates, round=min(tournament.round, number - 1) if at > by.at else tournament.round
    )
    return noted(moved.with_matches(*waiting), by, "move_date", round=number)


def set_cards(tournament: Tournament, match_id: str, cards: Cards) -> Tournament:
    require_unfinished(tournament)
    match = tournament.match(match_id)
    if tournament.plan.format == "duplicate":
        raise Refusal("duplicate_online")
    if match.result or match.is_played:
        raise Conflict("match_begun")
    if cards == "online" and not all(tournament.entry(entry).is_online for entry in match.entries):
        raise Conflict("accounts_needed")
    return tournament.with_matches(replace(match, cards=cards))


def read_result(
    tournament: Tournament, match: Match, scores: Sequence[int] | None, winner: int | None
) -> Result:
    sides = len(tournament.seats_by_side(match))
    if winner is not None and not 0 <= winner < sides:
        raise Refusal("no_such_side", last=sides - 1)
    if scores is None:
        if winner is None:
            raise Refusal("result_needed")
        return Result.forfeit(sides, winner)
    if tournament.plan.format == "duplicate":
        raise Refusal("duplicate_scores")
    if len(scores) != sides:
        raise Refusal("scores_by_side", count=sides)
    result = Result.of(scores, winner)
    if result.winner is None and match.stage != "round":
        raise Refusal("level_knockout")
    return result


def record(
    tournament: Tournament, by: Doer, match_id: str, scores: Sequence[int] | None, winner: int | None
) -> Tournament:
    """A result, a forfeit, or a correction of either."""
    if tournament.state in ("open", "cancelled"):
        raise Conflict(f"tournament_{tournament.state}")
    match = tournament.match(match_id)
    result = read_result(tournament, match, scores, winner)
    if result == match.result:
        return tournament
    after = tournament.with_matches(replace(match, result=result, claims=()))
    about = {"entries": match.entries, "round": match.round}
    if match.result is None:
        return after if scores else noted(after, by, "forfeit", **about)
    _require_later_matches_stand(after)
    return noted(after, by, "correct", scores=(match.result.scores, result.scores), **about)


def _require_later_matches_stand(corrected: Tournament) -> None:
    """A round that was drawn stands as it was drawn, since people have sat down to it."""
    if corrected.plan.format not in DRAWN_EACH_ROUND:
        standing = {match.id for match in progress.fixtures(corrected)}
        for match in corrected.matches:
            if match.is_played and match.id not in standing:
                raise Conflict("correction_too_late", round=match.round, table=match.number)


def claim(tournament: Tournament, match_id: str, scores: Sequence[int], winner: int | None) -> Tournament:
    """From a table with real cards. It counts once the director accepts it."""
    require_unfinished(tournament)
    match = tournament.match(match_id)
    if match.result:
        raise Conflict("match_decided")
    if match.table:
        raise Conflict("match_online")
    result = read_result(tournament, match, scores, winner)
    others = (other for other in match.claims if other != result)
    return tournament.with_matches(replace(match, claims=(*others, result)[-MOST_CLAIMS:]))


def dismiss_claims(tournament: Tournament, match_id: str) -> Tournament:
    return tournament.with_matches(replace(tournament.match(match_id), claims=()))
