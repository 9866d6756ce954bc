"""The best expected score by plain memoised recursion, sharing no code with the solver.

It is the solver's check in the tests and its baseline in `speed.py`:

    python benchmarks/burst/recursion.py RULES.toml
"""

import json
import sys
import tomllib
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

Counts = tuple[int, ...]


def expected_score(rules: dict[str, Any]) -> float:
    return fmean(score_of_role(rules, role) for role in rules.get("roles", [{}]))


def score_of_role(rules: dict[str, Any], role: dict[str, Any]) -> float:
    tracks = rules["tracks"]

    @cache
    def gains(sheet: Counts, effect: str) -> int:
        ticked = (
            track["boxes"][:n] for track, n in zip(tracks, sheet, strict=True) if track["effect"] == effect
        )
        return sum(gain for boxes in ticked for _, gain in boxes)

    @cache
    def pays(total: int) -> int:
        return max((points for lowest, points in rules["payout"] if total >= lowest), default=0)

    def final_score(sheet: Counts) -> int:
        boxes = {track["id"]: n for track, n in zip(tracks, sheet, strict=True)}
        earned = (
            bonus["score"]
            for bonus in rules.get("bonuses", [])
            if all(boxes[track] >= least for track, least in bonus["needs"].items())
        )
        return int(gains(sheet, "score") + role.get("score", 0) + sum(earned))

    @cache
    def start(number: int, sheet: Counts, used: int, peeked: int) -> float:
        if number > rules["rounds"]:
            return final_score(sheet)
        added = [
            card for before, cards in rules.get("add", {}).items() if int(before) <= number for card in cards
        ]
        deck = tuple(sorted(rules["deck"] + added))
        if "dealer" not in rules:
            return challenge(number, sheet, used, peeked, deck, 0, False, None)
        return fmean(
            challenge(number, sheet, used, peeked, rest, 0, False, card) for card, rest in draws(deck)
        )

    @cache
    def challenge(
        number: int,
        sheet: Counts,
        used: int,
        peeked: int,
        left: Counts,
        low: int,
        ace: bool,
        dealers: int | None,
    ) -> float:
        limit = rules["limit"] + role.get("limit", 0) + gains(sheet, "limit")
        high = low + rules.get("high_ace", 1) - 1
        total = high if ace and high <= limit else low
        points = pays(total) + (rules.get("exact_bonus", 0) if total == limit else 0)
        if dealers and total > dealers + rules["dealer"]["adds"]:
            points += rules["dealer"]["bonus"]

        def flips(peeked: int) -> list[float]:
            bust_points = rules["bust_points"] + role.get("bust_points", 0) + gains(sheet, "bust")
            over = spend(number, sheet, used, peeked, bust_points)
            if low and used < role.get("insurance", 0) + gains(sheet, "insurance"):
                over = max(over, spend(number, sheet, used + 1, peeked, points))
            return [
                over
                if low + card > limit
                else challenge(number, sheet, used, peeked, rest, low + card, ace or card == 1, dealers)
                for card, rest in draws(left)
            ]

        choices = [fmean(flips(peeked))] if left else []
        if low:
            choices.append(spend(number, sheet, used, peeked, points))
        if low and left and peeked < role.get("peek", 0) + gains(sheet, "peek"):
            stop = spend(number, sheet, used, peeked + 1, points)
            choices.append(fmean(max(stop, worth) for worth in flips(peeked + 1)))
        return max(choices)

    @cache
    def spend(number: int, sheet: Counts, used: int, peeked: int, points: int) -> float:
        best = start(number + 1, sheet, used, peeked)
        for index, (track, n) in enumerate(zip(tracks, sheet, strict=True)):
            if n < len(track["boxes"]) and (cost := track["boxes"][n][0]) <= points:
                more = (*sheet[:index], n + 1, *sheet[index + 1 :])
                best = max(best, spend(number, more, used, peeked, points - cost))
        return best

    return start(1, (0,) * len(tracks), 0, 0)


@cache
def draws(deck: Counts) -> list[tuple[int, Counts]]:
    return [(card, deck[:index] + deck[index + 1 :]) for index, card in enumerate(deck)]


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    print(json.dumps({"expected_score": expected_score(tomllib.loads(Path(sys.argv[1]).read_text("utf-8")))}))
