"""People beside best play, for one version or several."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from statistics import fmean
from typing import NamedTuple

from cardhall.burst.balance import page
from cardhall.burst.balance.figures import Figures
from cardhall.burst.balance.findings import percent
from cardhall.burst.balance.report import Cells, Section
from cardhall.burst.balance.tables import SIZES, simulate_tables
from cardhall.burst.playtests.estimates import Estimate, mean_of, median_of, share_of
from cardhall.burst.playtests.results import Played, Sheet
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.solver.values import solve
from cardhall.i18n import text

NONE = "–"
Read = Callable[[Sheet], float]


class Version(NamedTuple):
    name: str
    rules: Ruleset
    games: list[Played]
    fun: list[list[int]]
    """The marks given, by game."""


def fragment(versions: Sequence[Version], language: str) -> str:
    """As HTML. Each version needs a game that was played unaided."""
    sections = [
        Section(
            title=text(language, f"burst.playtest.{key}"),
            exact=False,
            method=text(language, "burst.playtest.people"),
            note=text(language, f"burst.playtest.{key}.note"),
            headings=[
                text(language, f"burst.playtest.{key}.column"),
                *text(language, "burst.playtest.columns").split("|"),
            ],
            tables=[list(rows(version, language)) for version in versions],
            plot=None,
        )
        for key, rows in (("figures", _figures), ("stops", _stops), ("boxes", _boxes))
    ]
    return page.sections_fragment(sections, [version.name for version in versions])


@lru_cache(maxsize=8)
def _best_play(rules: Ruleset) -> Figures:
    return Figures(solve(rules))


@lru_cache(maxsize=32)
def _ties(rules: Ruleset, players: int) -> float:
    return simulate_tables(_best_play(rules).solution, [players])[0].tied_on_score


def _by_game(version: Version, key: str, read: Read) -> list[float]:
    """For each game, the mean over those of its sheets that have this key."""
    sheets = ([sheet for sheet in game["sheets"] if key in sheet] for game in version.games)
    return [fmean(map(read, some)) for some in sheets if some]


def _row(
    label: str,
    games: Sequence[float],
    estimate: Callable[[Sequence[float]], Estimate],
    shown: Callable[[float], str],
    best: float | None,
) -> Cells:
    value, interval = estimate(games) if games else (None, None)
    people = NONE if value is None else shown(value)
    if interval:
        people += f" ({shown(interval[0])}–{shown(interval[1])})"
    return label, people, NONE if best is None else shown(best), str(len(games))


def _figures(version: Version, language: str) -> Iterator[Cells]:
    say = partial(text, language)
    rules, best = version.rules, _best_play(version.rules)
    tenths, share = "{:.1f}".format, partial(percent, decimals=0)
    scores = _by_game(version, "score", lambda sheet: sheet["score"])
    yield _row(say("burst.playtest.score"), scores, mean_of, tenths, best.expected_score)
    busts = _by_game(version, "busts", lambda sheet: sheet["busts"] / rules.rounds)
    yield _row(say("burst.headline.busts"), busts, partial(mean_of, most=1), share, best.bust_rate)
    for size in sorted({len(game["sheets"]) for game in version.games} - {1}):
        tables = [
            sorted(sheet["score"] for sheet in game["sheets"])
            for game in version.games
            if len(game["sheets"]) == size
        ]
        tied = [float(table[-1] == table[-2]) for table in tables]
        yield _row(
            say("burst.playtest.ties", count=size),
            tied,
            share_of,
            share,
            _ties(rules, size) if size in SIZES else None,
        )
    minutes = [game["minutes"] for game in version.games if game["minutes"] is not None]
    yield _row(say("burst.playtest.minutes"), minutes, median_of, tenths, None)
    fun = [fmean(marks) for marks in version.fun]
    yield _row(say("burst.playtest.fun"), fun, partial(mean_of, least=1, most=5), tenths, None)


def _stops(version: Version, language: str) -> Iterator[Cells]:
    rounds = _best_play(version.rules).rounds
    stopped = {stop for game in version.games for sheet in game["sheets"] for stop in sheet.get("stops", ())}
    for total in range(1, version.rules.highest_total + 1):
        best = fmean(played.stops.get(total, 0) for played in rounds)
        if total in stopped or best >= 0.005:
            shares = _by_game(version, "stops", lambda sheet: sheet["stops"].count(total) / len(rounds))  # noqa: B023
            yield _row(str(total), shares, partial(mean_of, most=1), partial(percent, decimals=0), best)


def _boxes(version: Version, language: str) -> Iterator[Cells]:
    bought = _best_play(version.rules).boxes_bought
    for place, track in enumerate(version.rules.tracks):
        for box, best in enumerate(bought[track.id]):
            shares = _by_game(version, "boxes", lambda sheet: sheet["boxes"][place] > box)  # noqa: B023
            name = f"{track.label(language)} {box + 1}"
            label = (
                text(language, "burst.playtest.unbought", name=name) if shares and not any(shares) else name
            )
            yield _row(label, shares, share_of, partial(percent, decimals=0), best)
