"""The report in one language, as sections that the terminal and the web page each draw in their own way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from functools import partial
from math import ceil
from typing import Any

from cardhall.burst.balance.figures import Figures
from cardhall.burst.balance.findings import Finding, findings, percent, power_use
from cardhall.burst.balance.tables import GAMES, SIZES
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.i18n import text

MOST_BARS = 20
EXACT = (
    *("expected_score", "scores", "rounds", "boxes_bought", "ban_loss", "paired_tracks", "openings"),
    *("policy_loss", "bust_rate", "on_purpose_rate", "waste_rate", "dilemmas", "roles", "role_gap", "powers"),
)


@dataclass(frozen=True)
class Bar:
    """A cell that also shows its size, from 0 to 1."""

    label: str
    size: float


Cells = Sequence[str | Bar]


@dataclass(frozen=True)
class Plot:
    labels: list[str]
    series: list[list[float]]
    """Chances, for each ruleset and label."""


@dataclass(frozen=True)
class Section:
    title: str
    exact: bool
    method: str
    note: str
    headings: list[str]
    tables: list[list[Cells]]
    """One for each ruleset."""
    plot: Plot | None


@dataclass(frozen=True)
class Headline:
    label: str
    exact: bool
    method: str
    values: list[str]
    change: str | None


@dataclass(frozen=True)
class Report:
    language: str
    title: str
    names: list[str]
    findings: list[list[Finding]]
    headlines: list[Headline]
    sections: list[Section]


def build_report(measured: Sequence[Figures], language: str) -> Report:
    """On one ruleset, or on the first against the second."""
    names = [figures.rules.label(language) for figures in measured]
    if len(set(names)) < len(names):
        names = [f"{name} ({letter})" for name, letter in zip(names, "AB", strict=True)]
    title = "burst.report.title" if len(names) == 1 else "burst.report.title_against"
    plots = {"scores": _score_plot(measured), "rounds": _bust_plot(measured)}
    return Report(
        language=language,
        title=text(language, title, name=names[0], other=names[-1]),
        names=names,
        findings=[findings(figures, language) for figures in measured],
        headlines=list(_headlines(measured, language)),
        sections=[
            _section(key, measured, language, plots.get(key)) for key in ROWS if _has_rows(key, measured)
        ],
    )


def as_json(figures: Figures, language: str) -> dict[str, Any]:
    measures = {name: _plain(getattr(figures, name)) for name in (*EXACT, "tables")}
    return {"rules": figures.rules.to_json(), **measures} | {
        "findings": [asdict(finding) for finding in findings(figures, language)],
        "exact": list(EXACT),
        "simulated": ["tables"],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


def _has_rows(key: str, measured: Sequence[Figures]) -> bool:
    return any(any(ROWS[key](figures, "en")) for figures in measured)


def _method(language: str, exact: bool) -> str:
    return text(language, "burst.report.exact" if exact else "burst.report.simulated")


def _headlines(measured: Sequence[Figures], language: str) -> Iterator[Headline]:
    measures: list[tuple[str, str, Callable[[Figures], float]]] = [
        ("expected", ".2f", lambda figures: figures.expected_score),
        ("deviation", ".1f", lambda figures: figures.scores.deviation),
        ("busts", ".1%", lambda figures: figures.bust_rate),
        ("dilemmas", ".2f", lambda figures: figures.dilemmas),
        ("on_purpose", ".1%", lambda figures: figures.on_purpose_rate),
        ("waste", ".1%", lambda figures: figures.waste_rate),
        ("ties", ".1%", lambda figures: figures.pair.tied_on_score),
    ]
    if any(figures.roles for figures in measured):
        measures.append(("role_gap", ".1%", lambda figures: figures.role_gap))
    for key, form, read in measures:
        values, exact = [read(figures) for figures in measured], key != "ties"
        change = format(values[0] - values[1], f"+z{form}") if len(values) == 2 else None
        shown = [format(value, f"z{form}") for value in values]
        yield Headline(
            text(language, f"burst.headline.{key}"), exact, _method(language, exact), shown, change
        )


def _section(key: str, measured: Sequence[Figures], language: str, plot: Plot | None) -> Section:
    say, exact = partial(text, language), key != "tables"
    return Section(
        title=say(f"burst.section.{key}"),
        exact=exact,
        method=_method(language, exact),
        note=say(f"burst.section.{key}.note", games=f"{GAMES:,}"),
        headings=say(f"burst.section.{key}.columns").split("|"),
        tables=[list(ROWS[key](figures, language)) for figures in measured],
        plot=plot,
    )


def _share(share: float, decimals: int = 1) -> Bar:
    return Bar(percent(share, decimals), share)


def _score_rows(figures: Figures, language: str) -> Iterator[Cells]:
    scores = figures.scores
    yield [str(score) for score in (min(scores.chances), *scores.percentiles.values(), max(scores.chances))]


def _round_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for number, played in enumerate(figures.rounds, 1):
        yield str(number), _share(played.bust), percent(played.bust_on_purpose), f"{played.dilemmas:.2f}"


def _waste_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for number, played in enumerate(figures.rounds, 1):
        yield str(number), f"{played.earned:.2f}", f"{played.wasted:z.2f}", _share(played.wastes_any)


def _box_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for track in figures.rules.tracks:
        for number, (box, share) in enumerate(
            zip(track.boxes, figures.boxes_bought[track.id], strict=True), 1
        ):
            yield f"{track.label(language)} {number}", str(box.cost), f"+{box.gain}", _share(share)


def _ban_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for track in figures.rules.tracks:
        loss = figures.ban_loss[track.id]
        yield track.label(language), f"{figures.expected_score * (1 - loss):.2f}", _share(loss, 2)


def _opening_rows(figures: Figures, language: str) -> Iterator[Cells]:
    roles = {role.id: role.label(language) for role in figures.rules.roles}
    for opening in figures.openings:
        income = str(opening.points)
        if opening.role:
            key = "burst.opening.insured" if opening.insured else "burst.opening.role"
            income = text(language, key, role=roles[opening.role], points=opening.points)
        if opening.peeks:
            income += " " + text(language, "burst.opening.peeked", count=opening.peeks)
        row = [income, percent(opening.chance), _purchase(figures.rules, opening.best, language)]
        if opening.second is None or opening.second_score is None:
            yield [*row, "–", "–"]
        else:
            gap = opening.best_score - opening.second_score
            yield [*row, _purchase(figures.rules, opening.second, language), f"{gap:z.2f}"]


def _policy_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for policy, loss in figures.policy_loss.items():
        score = figures.expected_score * (1 - loss)
        yield text(language, f"burst.policy.{policy}"), f"{score:.2f}", _share(loss)


def _role_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for role in figures.rules.roles:
        score, of_four = figures.roles[role.id], figures.tables[SIZES.index(4)].role_scores[role.id]
        yield (
            role.label(language),
            f"{score:.2f}",
            f"{score - figures.expected_score:+z.2f}",
            f"{of_four:.1f}",
        )


def _power_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for name, unit, share in power_use(figures, language):
        yield name, text(language, f"burst.unit.{unit}"), _share(share)
    if figures.rules.top_bonus:
        name, unit = text(language, "burst.power.top_bonus"), text(language, "burst.unit.pairs")
        yield name, unit, _share(figures.pair.top_bonus_rate)


def _table_rows(figures: Figures, language: str) -> Iterator[Cells]:
    for table in figures.tables:
        rates = percent(table.best_player_wins), _share(table.tied_on_score), percent(table.shared_win)
        yield str(table.players), *rates, f"{table.others_score:.1f}"


ROWS = {
    "scores": _score_rows,
    "rounds": _round_rows,
    "roles": _role_rows,
    "powers": _power_rows,
    "boxes": _box_rows,
    "waste": _waste_rows,
    "bans": _ban_rows,
    "policies": _policy_rows,
    "openings": _opening_rows,
    "tables": _table_rows,
}


def _purchase(rules: Ruleset, bought: Mapping[str, int], language: str) -> str:
    parts = [f"{track.label(language)} ×{bought[track.id]}" for track in rules.tracks if track.id in bought]
    return ", ".join(parts) or text(language, "burst.nothing")


def _score_plot(measured: Sequence[Figures]) -> Plot:
    scores = [score for figures in measured for score in figures.scores.chances]
    needed = ceil((max(scores) - min(scores) + 1) / MOST_BARS)
    width = next(step * 10**power for power in range(9) for step in (1, 2, 5) if step * 10**power >= needed)
    starts = range(min(scores) // width * width, max(scores) + 1, width)
    series = [[0.0] * len(starts) for _ in measured]
    for bars, figures in zip(series, measured, strict=True):
        for score, chance in figures.scores.chances.items():
            bars[(score - starts[0]) // width] += chance
    return Plot([f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts], series)


def _bust_plot(measured: Sequence[Figures]) -> Plot:
    rounds = max(figures.rules.rounds for figures in measured)
    series = [[played.bust for played in figures.rounds] for figures in measured]
    return Plot([str(number + 1) for number in range(rounds)], series)
