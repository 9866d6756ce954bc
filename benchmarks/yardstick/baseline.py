#!/usr/bin/env python3
"""A sound rule-of-thumb Spades player behind the bot protocol: a fixed yardstick, never tuned again.

baseline.py           counts winners, covers and attacks nils, ducks once both contracts are settled
baseline.py --blind   the same, but bids blind nil whenever allowed and its partner has not bid nil
"""

import json
import sys
from typing import Any

from referee import RANKS, Request, winner


def rank(card: str) -> int:
    return RANKS.index(card[0])


def spades_last(card: str) -> tuple[bool, int]:
    return card[1] == "S", rank(card)


def low(cards: list[str]) -> str:
    return min(cards, key=spades_last)


def high(cards: list[str]) -> str:
    return max(cards, key=lambda card: (rank(card), card[1] == "S"))


def top_seat(trick: dict[str, Any]) -> int:
    return int(trick["leader"] + winner(trick["cards"])) % 4


def _safe_for_nil(ranks: list[int]) -> bool:
    guarded = all(held <= cap for held, cap in zip(ranks[::-1], (4, 7, 9), strict=False))
    return guarded or (len(ranks) == 1 and ranks[0] <= 7)


def bid(request: Request) -> int:
    *sides, spades = (
        sorted((rank(c) for c in request["hand"] if c[1] == suit), reverse=True) for suit in "CDHS"
    )
    if (
        request["bids"][request["seat"] ^ 2] != 0
        and len(spades) <= 3
        and max(spades, default=0) <= 8
        and all(map(_safe_for_nil, sides))
        and sum(held >= 11 for ranks in sides for held in ranks) <= 2
    ):
        return 0
    tricks = 0.0
    for ranks in sides:
        tricks += (
            (12 in ranks) * (0.95 if len(ranks) < 6 else 0.7)
            + (11 in ranks) * (0.7 if 2 <= len(ranks) <= 4 else 0.25)
            + (10 in ranks) * (0.3 if 3 <= len(ranks) <= 4 else 0)
        )
    honours = sum(held >= 10 and len(spades) > 12 - held for held in spades)
    ruffs = sum((1.5, 0.9, 0.4)[len(ranks)] for ranks in sides if len(ranks) < 3)
    spare = max(min(len(spades), 3) - honours, 0)
    length = max(len(spades) - 3, 0)
    tricks += min(len(spades), honours + length * 0.75 + min(ruffs, spare) * 0.75 + 0.3 * (9 in spades))
    return max(1, min(int(tricks + 0.35), int(max(request["legal"]))))


class Table:
    """What a request shows. Seats may be given past 3, and wrap round."""

    def __init__(self, request: Request) -> None:
        self.me: int = request["seat"]
        self.bids: list[int] = request["bids"]
        self.hand: list[str] = request["hand"]
        self.legal: list[str] = request["legal"]
        self.trick = request["tricks"][-1]
        self.taken, self.seen = [0] * 4, set(self.hand)
        self.voids: set[tuple[int, str]] = set()
        for trick in request["tricks"]:
            cards = trick["cards"]
            self.seen.update(cards)
            for place, card in enumerate(cards):
                if card[1] != cards[0][1]:
                    self.voids.add(((trick["leader"] + place) % 4, cards[0][1]))
            if len(cards) == 4:
                self.taken[top_seat(trick)] += 1

    def boss(self, card: str) -> bool:
        return all(above + card[1] in self.seen for above in RANKS[rank(card) + 1 :])

    def void(self, seat: int, card: str) -> bool:
        return (seat % 4, card[1]) in self.voids

    def nil(self, seat: int) -> bool:
        return self.bids[seat % 4] == 0 and self.taken[seat % 4] == 0

    def need(self, seat: int) -> int:
        return sum(self.bids[seat % 2 :: 2]) - sum(self.taken[seat % 2 :: 2])

    def greedy(self) -> bool:
        theirs = self.need(self.me + 1)
        return self.need(self.me) > 0 or 0 < theirs <= len(self.hand) <= theirs + 1


def _lead(table: Table) -> str:
    me, legal = table.me, table.legal
    if table.nil(me):
        return min(legal, key=rank)
    if table.nil(me + 2):
        return high([card for card in legal if table.void(me + 2, card)] or legal)
    if table.nil(me + 1) or table.nil(me + 3) or not table.greedy():
        return min(legal, key=rank)
    calm = [c for c in legal if c[1] == "S" or not (table.void(me + 1, c) or table.void(me + 3, c))] or legal
    if sure := [card for card in calm if table.boss(card)]:
        return low(sure)
    suits = [card[1] for card in table.hand]
    return min(calm, key=lambda c: (not table.void(me + 2, c), c[1] == "S", suits.count(c[1]), rank(c)))


def _follow(table: Table) -> str:
    me, legal, cards = table.me, table.legal, table.trick["cards"]
    led, top, best, last = cards[0][1], top_seat(table.trick), cards[winner(cards)], len(cards) == 3
    over = [card for card in legal if winner([*cards, card]) == len(cards)]
    under = [card for card in legal if card not in over]
    if table.nil(me):
        return max(under, key=spades_last) if under else (high if last else low)(over)
    if table.nil(me + 2) and (len(cards) < 2 or top == me ^ 2):
        if not over:
            return low(under)
        return high(over) if len(cards) < 2 and over[0][1] == led else low(over)
    if table.nil(top) and under:
        return high(under)
    if not table.greedy():
        return high(under) if under else (high if last else low)(over)
    if not over or (top == me ^ 2 and (last or table.boss(best) or best[1] != led)):
        return low(under or over)
    if last or over[0][1] != led:
        return low(over)
    if sure := [card for card in over if table.boss(card)]:
        return low(sure)
    return high(over) if len(cards) == 2 else low(legal)


def play(request: Request) -> str:
    table = Table(request)
    return _follow(table) if table.trick["cards"] else _lead(table)


def give(request: Request) -> list[str]:
    def danger(card: str) -> int:
        guards = sum(held[1] == card[1] and rank(held) < 5 for held in request["hand"])
        return rank(card) + (4 if card[1] == "S" else -2 * guards)

    if request["bids"][request["seat"]] == 0:
        return sorted(request["legal"], key=danger)[-request["count"] :]
    return sorted(request["legal"], key=spades_last)[: request["count"]]


def answer(request: Request, always_blind: bool = False) -> object:
    if request["ask"] == "blind":
        return always_blind and request["bids"][request["seat"] ^ 2] != 0
    return {"bid": bid, "play": play, "pass": give}[request["ask"]](request)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": answer(json.loads(line), "--blind" in sys.argv)}), flush=True)
