"""The best expected score by plain memoised recursion, sharing no code with the solver.

It is the solver's check in the tests and its baseline in `speed.py`:

    python benchmarks/burst/recursion.py RULES.toml
"""

import json
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

Counts = tuple[int, ...]


def expected_score(rules: dict[str, Any]) -> float:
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

    @cache
    def start(number: int, sheet: Counts) -> float:
        if number > rules["rounds"]:
            return gains(sheet, "score")
        added = [
            card for before, cards in rules.get("add", {}).items() if int(before) <= number for card in cards
        ]
        return flip(number, sheet, tuple(sorted(rules["deck"] + added)), 0)

    @cache
    def flip(number: int, sheet: Counts, left: Counts, total: int) -> float:
        limit = rules["limit"] + gains(sheet, "limit")
        bust = spend(number, sheet, rules["bust_points"] + gains(sheet, "bust"))
        worth = 0.0
        for index, card in enumerate(left):
            if total + card > limit:
                worth += bust
                continue
            stop, rest = spend(number, sheet, pays(total + card)), left[:index] + left[index + 1 :]
            worth += max(stop, flip(number, sheet, rest, total + card)) if rest else stop
        return worth / len(left)

    @cache
    def spend(number: int, sheet: Counts, points: int) -> float:
        best = start(number + 1, sheet)
        for index, (track, n) in enumerate(zip(tracks, sheet, strict=True)):
            if n < len(track["boxes"]) and (cost := track["boxes"][n][0]) <= points:
                best = max(best, spend(number, (*sheet[:index], n + 1, *sheet[index + 1 :]), points - cost))
        return best

    return start(1, (0,) * len(tracks))


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    print(json.dumps({"expected_score": expected_score(tomllib.loads(Path(sys.argv[1]).read_text("utf-8")))}))
