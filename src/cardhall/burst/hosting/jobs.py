"""Prices the workbench's work, and refuses what is too large before it is queued."""

from collections.abc import Sequence

from cardhall.burst.hosting import workbench
from cardhall.burst.hosting.solutions import price_of, require_solvable
from cardhall.burst.hosting.wire import Bookmark, Report, Tuning
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json
from cardhall.hall.slow import MOST_PRICE_S, Job

SOLUTIONS_A_REPORT = 20
SOLUTIONS_A_STEP = 4
DRAWING_S = 1


def report(rulesets: Sequence[Ruleset], language: str) -> Job[Report]:
    for rules in rulesets:
        workbench.check_size(rules)
    return Job(workbench.balance_report, (rulesets, language), _price_of_reports(rulesets))


def playtest_report(numbered: Sequence[tuple[int, Json]], language: str) -> Job[str | None]:
    """Each version's size was checked when its playtest began."""
    price_s = _price_of_reports([read_ruleset(version["rules"]) for _, version in numbered])
    return Job(workbench.playtest_report, (numbered, language), min(price_s, MOST_PRICE_S))


def tuning(
    rules: Ruleset,
    locks: Sequence[str],
    targets: Sequence[str],
    seed: int,
    at: Bookmark | None,
    language: str,
) -> Job[Tuning]:
    workbench.check_size(rules, workbench.MOST_TUNING_EFFORT, "burst_tune_here")
    price_s = workbench.SLICE_S + SOLUTIONS_A_STEP * price_of(rules)
    return Job(workbench.tune, (rules, locks, targets, seed, at, language), price_s)


def sheet(rules: Ruleset, language: str, paper: str, as_svg: bool) -> Job[bytes]:
    """The page takes one solution, for its solo target."""
    require_solvable(rules)
    return Job(workbench.printed_sheet, (rules, language, paper, as_svg), DRAWING_S + price_of(rules))


def _price_of_reports(rulesets: Sequence[Ruleset]) -> float:
    return DRAWING_S + SOLUTIONS_A_REPORT * sum(map(price_of, rulesets))
