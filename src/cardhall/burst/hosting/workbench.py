"""The workshop's long jobs, as functions that a worker process can run."""

from collections.abc import Sequence
from functools import lru_cache
from time import process_time
from typing import TYPE_CHECKING, cast

from cachetools import LRUCache

from cardhall.burst.hosting.wire import Bookmark, Report, Rules, Tuning
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json
from cardhall.i18n import Refusal

if TYPE_CHECKING:
    from cardhall.burst.balance.figures import Figures
    from cardhall.burst.tuner.goals import Goals, Verdict

MOST_EFFORT = 100_000_000
"""About twenty seconds of measuring. Workers are shared, so larger rulesets are for the command."""
MOST_TUNING_EFFORT = 45_000_000
MOST_PURCHASES = 4_000_000
"""The cells of one table of purchases. A simulated round holds thirteen of them at once."""
SLICE_S = 1.0
"""The tuner gives the worker up after the step that passes this much processor time."""

_verdicts: "LRUCache[tuple[Ruleset, Goals], Verdict]" = LRUCache(64)
"""Saves a slice of tuning from judging again what the last one ended with."""


def balance_report(rulesets: Sequence[Ruleset], language: str) -> Report:
    from cardhall.burst.balance import page, report

    measured = [_measure(rules) for rules in rulesets]
    laid_out = report.build_report(measured, language)
    return {
        "expected_score": measured[0].expected_score,
        "faults": len(laid_out.findings[0]),
        "fragment": page.fragment(laid_out),
        "document": page.document(laid_out),
    }


def tune(
    rules: Ruleset,
    locks: Sequence[str],
    targets: Sequence[str],
    seed: int,
    at: Bookmark | None,
    language: str,
) -> Tuning:
    """One slice of a search. The browser holds the bookmark, so the server keeps nothing for anyone."""
    from cardhall.burst.tuner import outcome
    from cardhall.burst.tuner.goals import judge
    from cardhall.burst.tuner.numbers import numbers_of, with_numbers
    from cardhall.burst.tuner.search import Search, advance, brief_for

    until = process_time() + SLICE_S
    brief = brief_for(rules, locks, targets, seed=seed, language=language)

    def judged(numbers: Sequence[int] | None) -> "Verdict":
        changed = rules if numbers is None else with_numbers(rules, numbers)
        if not (verdict := _verdicts.get((changed, brief.goals))):
            check_size(changed, brief.most_effort, "burst_tune_here")
            verdict = _verdicts[changed, brief.goals] = cast(
                "Verdict", judge(changed, brief.goals, level=False)
            )
        return verdict

    first = judged(None)
    search = (
        Search(at["step"], first, judged(at["current"]), judged(at["best"]))
        if at
        else Search(0, first, first, first)
    )
    while not search.is_over(brief):
        search = advance(brief, search)
        if process_time() > until:
            break
    _verdicts.update({(each.rules, brief.goals): each for each in (search.current, search.best)})
    current, best = (list(numbers_of(each.rules).values()) for each in (search.current, search.best))
    return {
        "bookmark": {"step": search.step, "current": current, "best": best},
        "steps": brief.steps,
        "finished": search.is_over(brief),
        "changed": search.best.rules != rules,
        "rules": cast(Rules, outcome.tuned(search).to_json()),
        "unmet": len(search.best.unmet),
        "parts": outcome.in_words(brief, search),
    }


def playtest_report(numbered: Sequence[tuple[int, Json]], language: str) -> str | None:
    from cardhall.burst.playtests.report import Version, fragment

    versions = []
    for number, version in numbered:
        if games := [game for game in version["games"] if not game["assisted"]]:
            rules = read_ruleset(version["rules"])
            marks = (
                [remark["fun"] for remark in game["remarks"] if remark["fun"]] for game in version["games"]
            )
            versions.append(
                Version(f"{number}. {rules.label(language)}", rules, games, list(filter(None, marks)))
            )
    return fragment(versions, language) if versions else None


def printed_sheet(rules: Ruleset, language: str, paper: str, as_svg: bool) -> bytes:
    from cardhall.burst.sheet.page import print_sheet, sheet_svg

    return (sheet_svg if as_svg else print_sheet)(rules, language, paper)


@lru_cache(maxsize=8)
def _measure(rules: Ruleset) -> "Figures":
    from cardhall.burst.balance.figures import measure

    return measure(rules)


def check_size(rules: Ruleset, most: int = MOST_EFFORT, code: str = "burst_workshop_size") -> None:
    from cardhall.burst.solver.values import effort

    if rules.position_count * rules.most_points > MOST_PURCHASES or effort(rules) > most:
        raise Refusal(code)
