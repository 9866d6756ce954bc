"""What is wrong with a ruleset, in plain words. The thresholds are this report's own judgement."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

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
DILEMMAS = 0.5
ROLE_GAP = 0.02
UNUSED_POWER = 0.01


@dataclass(frozen=True)
class Finding:
    code: str
    message: str


class Fault(NamedTuple):
    code: str
    figure: float
    threshold: float
    """The two tell the tuner how far it has to go."""
    values: dict[str, object]

    def worded(self, language: str) -> Finding:
        return Finding(self.code, text(language, f"burst.finding.{self.code}", **self.values))


Check = Callable[[Figures, str], Iterator[Fault]]


def percent(share: float, decimals: int = 1) -> str:
    return f"{max(0.0, share):.{decimals}%}"


def findings(figures: Figures, language: str) -> list[Finding]:
    if nobody_scores(figures):
        return [Finding("no_score", text(language, "burst.finding.no_score"))]
    return [fault.worded(language) for check in CHECKS for fault in check(figures, language)]


def nobody_scores(figures: Figures) -> bool:
    """Beyond what their role starts with."""
    return figures.expected_score < fmean(role.score for role in figures.rules.starts) + 1e-9


def _dead_boxes(figures: Figures, language: str) -> Iterator[Fault]:
    for track in figures.rules.tracks:
        bought = figures.boxes_bought[track.id]
        if dead := [share for share in bought if share < DEAD_BOX]:
            where = {"track": track.label(language), "box": len(bought) - len(dead) + 1, "count": len(dead)}
            shortfall = sum(DEAD_BOX - share for share in dead)
            yield Fault("dead_box", DEAD_BOX - shortfall, DEAD_BOX, where | {"share": percent(dead[0])})


def _bans(figures: Figures, language: str) -> Iterator[Fault]:
    names = {track.id: track.label(language) for track in figures.rules.tracks}
    for track, loss in figures.ban_loss.items():
        values: dict[str, object] = {"track": names[track], "loss": percent(loss)}
        if loss >= COMPULSORY_TRACK:
            yield Fault("compulsory_track", loss, COMPULSORY_TRACK, values)
        elif loss < IDLE_TRACK and figures.boxes_bought[track][0] >= DEAD_BOX:
            yield Fault("idle_track", loss, IDLE_TRACK, values)
    for one, other in figures.paired_tracks:
        yield Fault("paired_tracks", 0, 1, {"one": names[one], "other": names[other]})


def _habits(figures: Figures, language: str) -> Iterator[Fault]:
    reckless, on_purpose = figures.policy_loss["never_stop"], figures.on_purpose_rate
    values: dict[str, object] = {"share": percent(on_purpose), "loss": percent(reckless)}
    if on_purpose >= ON_PURPOSE:
        yield Fault("bust_on_purpose", on_purpose, ON_PURPOSE, values)
    elif reckless < NEAR_BEST and figures.bust_rate >= BUSTS[0]:
        yield Fault("bust_on_purpose", reckless, NEAR_BEST, values)
    policy, loss = min(figures.policy_loss.items(), key=lambda item: item[1])
    if loss < NEAR_BEST:
        name = text(language, f"burst.policy.{policy}")
        yield Fault("simple_policy", loss, NEAR_BEST, {"policy": name, "loss": percent(loss)})


def _opening(figures: Figures, language: str) -> Iterator[Fault]:
    gap = sum(
        opening.chance * (1 - opening.second_score / opening.best_score)
        for opening in figures.openings
        if opening.second_score is not None and opening.best_score
    )
    if gap >= FORCED_OPENING:
        yield Fault("forced_opening", gap, FORCED_OPENING, {"loss": percent(gap)})


def _dilemmas(figures: Figures, language: str) -> Iterator[Fault]:
    if figures.dilemmas < DILEMMAS:
        yield Fault("few_dilemmas", figures.dilemmas, DILEMMAS, {"rate": f"{figures.dilemmas:.2f}"})


def _ties(figures: Figures, language: str) -> Iterator[Fault]:
    tied, shared = figures.pair.tied_on_score, figures.pair.shared_win
    if tied >= TIES:
        yield Fault("ties", tied, TIES, {"share": percent(tied, 0), "shared": percent(shared, 0)})


def _outcomes(figures: Figures, language: str) -> Iterator[Fault]:
    waste, perfect, busts = figures.waste_rate, figures.scores.perfect, figures.bust_rate
    if waste >= WASTE:
        yield Fault("waste", waste, WASTE, {"share": percent(waste, 0)})
    if perfect >= PERFECT:
        yield Fault("sheet_fills", perfect, PERFECT, {"share": percent(perfect, 0)})
    if busts < BUSTS[0]:
        yield Fault("few_busts", busts, BUSTS[0], {"share": percent(busts)})
    elif busts > BUSTS[1]:
        yield Fault("many_busts", busts, BUSTS[1], {"share": percent(busts)})


def _powers(figures: Figures, language: str) -> Iterator[Fault]:
    if (gap := figures.role_gap) > ROLE_GAP:
        worst, *_, best = sorted(figures.rules.roles, key=lambda role: figures.roles[role.id])
        names = {"best": best.label(language), "worst": worst.label(language)}
        yield Fault("unequal_roles", gap, ROLE_GAP, {**names, "gap": percent(gap)})
    for name, unit, share in power_use(figures, language):
        if share < UNUSED_POWER:
            values: dict[str, object] = {"power": name, "share": percent(share)}
            yield Fault("unused_bonus" if unit == "games" else "unused_power", share, UNUSED_POWER, values)


def power_use(figures: Figures, language: str) -> Iterator[tuple[str, str, float]]:
    """Each power that one player can use: its name, `rounds` or `games`, and the share of those."""
    for key in ("exact_bonus", "insurance", "peek", "dealer", "high_ace"):
        if (share := getattr(figures.powers, key)) is not None:
            yield text(language, f"burst.power.{key}"), "rounds", share
    for bonus, share in zip(figures.rules.bonuses, figures.powers.bonuses, strict=True):
        yield figures.rules.bonus_label(bonus, language), "games", share


CHECKS: dict[Check, int] = {
    _dead_boxes: 0,
    _bans: 2,
    _habits: 3,
    _opening: 0,
    _dilemmas: 1,
    _ties: 4,
    _outcomes: 0,
    _powers: 0,
}
"""In the report's order, each with its stage. Stage 0 needs only a forecast, and each later one more work."""
