"""What is wrong with a ruleset, in plain words. The thresholds are this report's own judgement."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardhall.burst.balance.figures import Figures
from cardhall.i18n import text

DEAD_BOX = 0.01
IDLE_TRACK = 0.005
COMPULSORY_TRACK = 0.25
ON_PURPOSE = 0.02
NEAR_BEST = 0.03
FORCED_OPENING = 0.05
TIES = 0.15
WASTE = 1 / 3
PERFECT = 0.10
BUSTS = (0.05, 0.5)


@dataclass(frozen=True)
class Finding:
    code: str
    message: str


Fault = tuple[str, dict[str, object]]


def percent(share: float, decimals: int = 1) -> str:
    return f"{max(0.0, share):.{decimals}%}"


def findings(figures: Figures, language: str) -> list[Finding]:
    faults = [*_tracks(figures, language), *_choices(figures, language), *_outcomes(figures)]
    if not figures.expected_score:
        faults = [("no_score", {})]
    return [Finding(code, text(language, f"burst.finding.{code}", **values)) for code, values in faults]


def _tracks(figures: Figures, language: str) -> Iterator[Fault]:
    names = {track.id: track.label(language) for track in figures.rules.tracks}
    for track, bought in figures.boxes_bought.items():
        loss = figures.ban_loss[track]
        if dead := [share for share in bought if share < DEAD_BOX]:
            box = len(bought) - len(dead) + 1
            yield (
                "dead_box",
                {"track": names[track], "box": box, "count": len(dead), "share": percent(dead[0])},
            )
        if loss >= COMPULSORY_TRACK:
            yield "compulsory_track", {"track": names[track], "loss": percent(loss)}
        elif loss < IDLE_TRACK and len(dead) < len(bought):
            yield "idle_track", {"track": names[track], "loss": percent(loss)}
    for one, other in figures.paired_tracks:
        yield "paired_tracks", {"one": names[one], "other": names[other]}


def _choices(figures: Figures, language: str) -> Iterator[Fault]:
    reckless = figures.policy_loss["never_stop"]
    if figures.on_purpose_rate >= ON_PURPOSE or (reckless < NEAR_BEST and figures.bust_rate >= BUSTS[0]):
        yield "bust_on_purpose", {"share": percent(figures.on_purpose_rate), "loss": percent(reckless)}
    policy, loss = min(figures.policy_loss.items(), key=lambda item: item[1])
    if loss < NEAR_BEST:
        yield "simple_policy", {"policy": text(language, f"burst.policy.{policy}"), "loss": percent(loss)}
    gap = sum(
        opening.chance * (1 - opening.second_score / opening.best_score)
        for opening in figures.openings
        if opening.second_score is not None and opening.best_score
    )
    if gap >= FORCED_OPENING:
        yield "forced_opening", {"loss": percent(gap)}


def _outcomes(figures: Figures) -> Iterator[Fault]:
    pair = figures.tables[0]
    if pair.tied_on_score >= TIES:
        yield "ties", {"share": percent(pair.tied_on_score, 0), "shared": percent(pair.shared_win, 0)}
    if figures.waste_rate >= WASTE:
        yield "waste", {"share": percent(figures.waste_rate, 0)}
    if figures.scores.perfect >= PERFECT:
        yield "sheet_fills", {"share": percent(figures.scores.perfect, 0)}
    if figures.bust_rate < BUSTS[0]:
        yield "few_busts", {"share": percent(figures.bust_rate)}
    elif figures.bust_rate > BUSTS[1]:
        yield "many_busts", {"share": percent(figures.bust_rate)}
