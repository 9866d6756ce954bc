#!/usr/bin/env python3
"""An independent Spades referee: duplicate matches between two commands that speak the bot protocol.

Each run of deals is played twice with the teams swapped. It uses the standard library alone, and none of
Cardhall's rules.

  referee.py 'CMD A' 'CMD B' --games 200    whole games to 500; A's win rate
  referee.py 'CMD A' 'CMD B' --hands 2000   single hands from 0-0; A's margin, an overtrick priced at -9
  --earlier    tells the bots of earlier hands: the game's, or with --hands, runs of ten
  --easy-nil                                nil 50; blind nil 100 at any score, with a one-card exchange
"""

import argparse
import json
import math
import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

Request = dict[str, Any]
Rules = dict[str, int]

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]
RULES = {"target": 500, "nil": 100, "bag_limit": 10, "bag_penalty": 100}
EASY_NIL = {**RULES, "nil": 50, "blind_nil": 100, "blind_nil_behind": 0, "blind_nil_exchange": 1}


class Player(Protocol):
    tally: Counter[str]

    def ask(self, request: Request) -> Any: ...


class Bot:
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)
        self.tally: Counter[str] = Counter()
        self.times: list[float] = []

    def ask(self, request: Request) -> Any:
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write(json.dumps(request) + "\n")
        self.process.stdin.flush()
        line = self.process.stdout.readline()
        self.times.append(time.perf_counter() - start)
        if not line:
            sys.exit("a bot ended early")
        move = json.loads(line).get("move")
        moves = move if request["ask"] == "pass" and isinstance(move, list) else [move]
        if not all(one in request["legal"] for one in moves) or len(set(moves)) != request.get("count", 1):
            sys.exit(f"illegal reply {line.strip()} to {json.dumps(request)}")
        return move

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        self.process.wait()

    def summary(self) -> dict[str, float]:
        tally, times = self.tally, sorted(self.times[1:])
        return {
            "team_bid": round(tally["bid"] / tally["hands"], 2),
            "set_rate": round(tally["sets"] / tally["hands"], 3),
            "bags_per_hand": round(tally["bags"] / tally["hands"], 2),
            "nil_rate": round(tally["nils"] / tally["hands"] / 2, 3),
            "nil_made": round(tally["nils_made"] / max(tally["nils"], 1), 3),
            "ms_mean": round(1e3 * sum(times) / len(times), 2),
            "ms_p99": round(1e3 * times[int(len(times) * 0.99)], 2),
        }


def legal_cards(hand: list[str], trick: list[str], broken: bool) -> list[str]:
    if trick:
        return [card for card in hand if card[1] == trick[0][1]] or list(hand)
    return list(hand) if broken else [card for card in hand if card[1] != "S"] or list(hand)


def winner(cards: list[str]) -> int:
    """The place in the trick of the card that wins it."""
    led = cards[0][1]
    return cards.index(max(cards, key=lambda card: (card[1] == "S", card[1] == led, RANKS.index(card[0]))))


def score(
    bids: Sequence[int], taken: Sequence[int], bags: int, rules: Rules, blind: Sequence[bool] = (False, False)
) -> tuple[int, int]:
    """One team's (points, new bags) from its two bids and trick counts."""
    points = sum(
        rules["blind_nil" if unseen else "nil"] * (1 if tricks == 0 else -1)
        for bid, tricks, unseen in zip(bids, taken, blind, strict=True)
        if bid == 0
    )
    over = sum(taken) - sum(bids)
    if over < 0:
        return points - 10 * sum(bids), bags
    fines, bags = divmod(bags + over, rules["bag_limit"])
    return points + 10 * sum(bids) + over - fines * rules["bag_penalty"], bags


class Deal:
    def __init__(self, bots: Sequence[Player], deck: list[str], table: Request) -> None:
        """`table` has the request's dealer, rules, scores and bags."""
        self.bots, self.table, self.rules = bots, table, table["rules"]
        self.order = [(table["dealer"] + 1 + step) % 4 for step in range(4)]
        self.hands = [sorted(deck[seat::4], key=DECK.index) for seat in range(4)]
        self.bids: list[Any] = [None] * 4
        self.blind, self.taken = [False] * 4, [0] * 4
        self.passed: list[list[str]] = [[], [], [], []]
        self.tricks: list[dict[str, Any]] = []

    def ask(self, kind: str, seat: int, legal: list[Any], **more: int) -> Any:
        known = {
            "hand": [] if kind == "blind" else self.hands[seat],
            "bids": self.bids,
            "blind": self.blind,
            "passed": self.passed[seat],
            "received": self.passed[seat ^ 2],
            "tricks": self.tricks,
        }
        return self.bots[seat % 2].ask(
            {"ask": kind, "seat": seat, **self.table, **known, "legal": legal, **more}
        )

    def bid(self) -> None:
        for seat in self.order:
            may_go_blind = self.rules.get("blind_nil") and not self.blind[seat ^ 2]
            if may_go_blind and self.ask("blind", seat, [False, True]):
                self.bids[seat], self.blind[seat] = 0, True
            else:
                self.bids[seat] = self.ask("bid", seat, list(range(14 - (self.bids[seat ^ 2] or 0))))

    def exchange(self) -> None:
        count = self.rules.get("blind_nil_exchange")
        for place, seat in enumerate(self.order):
            first_nil = self.bids[seat] == 0 and (self.bids[seat ^ 2] != 0 or place < 2)
            if first_nil and (self.blind[seat] or self.blind[seat ^ 2]) and count:
                for giver in (seat, seat ^ 2):
                    for card in self.ask("pass", giver, list(self.hands[giver]), count=count):
                        self.hands[giver].remove(card)
                        self.hands[giver ^ 2].append(card)
                        self.passed[giver].append(card)

    def play(self) -> None:
        leader, broken = self.order[0], False
        for _ in range(13):
            cards: list[str] = []
            self.tricks.append({"leader": leader, "cards": cards})
            for seat in ((leader + step) % 4 for step in range(4)):
                legal = legal_cards(self.hands[seat], cards, broken)
                card = legal[0] if len(legal) == 1 else self.ask("play", seat, legal)
                self.hands[seat].remove(card)
                cards.append(card)
                broken |= card[1] == "S"
            leader = (leader + winner(cards)) % 4
            self.taken[leader] += 1


def play_hand(
    bots: Sequence[Player],
    deck: list[str],
    dealer: int,
    scores: list[int],
    bags: list[int],
    rules: Rules,
    earlier: list[Request] | None = None,
) -> list[tuple[int, int]]:
    """The bots are told of the `earlier` hands, and this one joins them."""
    table = {"dealer": dealer, "scores": scores, "bags": bags}
    deal = Deal(bots, deck, table | {"rules": rules} | ({"earlier": earlier[-10:]} if earlier else {}))
    deal.bid()
    deal.exchange()
    deal.play()
    if earlier is not None:
        earlier.append(table | {"bids": deal.bids, "blind": deal.blind, "tricks": deal.tricks})
    results = []
    for team, bot in enumerate(bots):
        bids, taken = deal.bids[team::2], deal.taken[team::2]
        over, made = sum(taken) - sum(bids), list(zip(bids, taken, strict=True)).count((0, 0))
        bot.tally.update(hands=1, sets=over < 0, bags=max(over, 0), bid=sum(bids))
        bot.tally.update(nils=bids.count(0), nils_made=made)
        results.append(score(bids, taken, bags[team], rules, deal.blind[team::2]))
    return results


def play_game(
    bots: Sequence[Player], seed: str, rules: Rules, one_hand: bool, earlier: list[Request] | None = None
) -> float:
    """Team 0's result: its margin for one hand, else 1, 0.5 or 0."""
    rng = random.Random(seed)
    scores, bags, dealer = [0, 0], [0, 0], rng.randrange(4)
    for _ in range(40):
        results = play_hand(bots, rng.sample(DECK, 52), dealer, scores, bags, rules, earlier)
        scores = [total + points for total, (points, _) in zip(scores, results, strict=True)]
        bags, dealer = [new_bags for _, new_bags in results], (dealer + 1) % 4
        if one_hand:
            return scores[0] - scores[1] - 10 * (bags[0] - bags[1])
        if max(scores) >= rules["target"] and scores[0] != scores[1]:
            break
    return 0.5 if scores[0] == scores[1] else float(scores[0] > scores[1])


def match(
    a: str,
    b: str,
    count: int,
    one_hand: bool = False,
    rules: Rules = RULES,
    seed: object = 0,
    seconds: float = 1e9,
    remember: bool = False,
) -> dict[str, Any]:
    bots, start = [Bot(a), Bot(b)], time.time()
    pairs: list[float] = []
    for pair in range(count // 2):
        if pair % 10 == 0 or not one_hand:
            pasts: list[list[Request] | None] = [[], []] if remember else [None, None]
        first, second = (
            play_game(order, f"{seed}/{pair}", rules, one_hand, past)
            for order, past in zip((bots, bots[::-1]), pasts, strict=True)
        )
        pairs.append((first - second + (not one_hand)) / 2)
        if time.time() - start > seconds and len(pairs) > 1:
            break
    for bot in bots:
        bot.close()
    mean = sum(pairs) / len(pairs)
    variance = sum((result - mean) ** 2 for result in pairs) / max(len(pairs) - 1, 1)
    return {
        "played": 2 * len(pairs),
        "margin" if one_hand else "win_rate": round(mean, 3),
        "ci95": round(1.96 * math.sqrt(variance / len(pairs)), 3),
        "a": bots[0].summary(),
        "b": bots[1].summary(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("a")
    parser.add_argument("b")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--hands", type=int)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--seconds", type=float, default=1e9, help="stop early after this long")
    parser.add_argument("--earlier", action="store_true")
    parser.add_argument("--easy-nil", action="store_true")
    given = parser.parse_args()
    count, rules = given.hands or given.games, EASY_NIL if given.easy_nil else RULES
    print(
        json.dumps(
            match(given.a, given.b, count, bool(given.hands), rules, given.seed, given.seconds, given.earlier)
        )
    )


if __name__ == "__main__":
    main()
