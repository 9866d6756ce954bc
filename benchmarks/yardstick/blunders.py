#!/usr/bin/env python3
"""How often does a bot make the plays that partners complain of? blunders.py 'CMD' [--each N] [--seed S]

Positions come from baseline self-play, with the bot last to play to a trick. In each the other
choice is right nearly always, so a strong bot errs in a few of a hundred at most.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator

import baseline
from baseline import Table, rank, top_seat
from referee import DECK, EASY_NIL, RULES, Bot, Request, play_hand, winner

PASSED_ACE = "wastes the ace that its nil partner passed"
KINDS = 8

Judgement = tuple[str, list[str], Request]
"""A kind of blunder, the acceptable cards, and changes to make to the request."""


def judge(request: Request) -> Iterator[Judgement]:
    """Yields a judgement for each kind that this position is."""
    table = Table(request)
    over = [card for card in table.legal if winner([*table.trick["cards"], card]) == 3]
    under = [card for card in table.legal if card not in over]
    yield from _ruffs(request, table, under)
    if request["rules"] == RULES and over and under:
        yield from _nils(table, over, under)
        yield from _endings(table, over, under)


def _ruffs(request: Request, table: Table, under: list[str]) -> Iterator[Judgement]:
    spades = sorted((card for card in table.legal if card[1] == "S"), key=rank)
    if not spades or any(card[1] == "S" for card in table.trick["cards"]):
        return
    partners_trick = top_seat(table.trick) == table.me ^ 2
    not_the_ace = [card for card in table.legal if card != "AS"]
    if request["rules"] == RULES and 0 not in table.bids and table.need(table.me) >= 3:
        if partners_trick and any(rank(card) < 7 for card in under) and len(spades) <= 3:
            yield "trumps partner's winner", under, {}
        if not partners_trick and spades[-1] == "AS" and rank(spades[0]) < 5:
            yield "trumps with the ace", not_the_ace, {}
    holds_passed_ace = "AS" in request["received"] and "AS" in table.legal and table.nil(table.me ^ 2)
    if holds_passed_ace and "KS" not in table.seen and (not partners_trick or len(spades) > 1):
        yield PASSED_ACE, not_the_ace, {}


def _nils(table: Table, over: list[str], under: list[str]) -> Iterator[Judgement]:
    me, top = table.me, top_seat(table.trick)
    if table.nil(me):
        yield "breaks its own nil", under, {}
    elif table.nil(me ^ 2) and top == me ^ 2:
        yield "leaves partner's nil uncovered", over, {}
    elif table.nil(top) and table.need(me) <= 2:
        yield "rescues an opponent's nil", under, {}


def _endings(table: Table, over: list[str], under: list[str]) -> Iterator[Judgement]:
    me, bids = table.me, table.bids
    if top_seat(table.trick) % 2 == me % 2 or bids[me] == 0 or bids[me ^ 2] == 0:
        return

    def by_team(mine: int, theirs: int) -> list[int]:
        return [theirs, mine] if me % 2 else [mine, theirs]

    ours, theirs = table.need(me), table.need(me ^ 1)
    if 0 not in bids and ours <= 0 and theirs <= 0 and len(table.hand) <= 4:
        bags = by_team(9 + ours, 9 + theirs)
        yield "takes the tenth bag", under, {"scores": [200 + count for count in bags], "bags": bags}
    if ours == 1 and all(card[1] != "S" for card in table.hand):
        scores = by_team(500 - 10 * (bids[me] + bids[me ^ 2]), 100)
        yield "passes up the game", over, {"scores": scores, "bags": [0, 0]}


class Recorder:
    def __init__(self) -> None:
        self.tally: Counter[str] = Counter()
        self.found: dict[str, list[tuple[Request, list[str]]]] = defaultdict(list)

    def ask(self, request: Request) -> object:
        if request["ask"] == "play" and len(request["tricks"][-1]["cards"]) == 3:
            for kind, good, changes in judge(request):
                self.found[kind].append((json.loads(json.dumps(request | changes)), good))
        if request["ask"] == "blind":
            return bool(request["seat"] == 0)
        move, hand = baseline.answer(request), request["hand"]
        # Some weak hands risk nil, or a nil in trouble would be too rare.
        weak = request["ask"] == "bid" and move == 1 and "2C" in hand and "AS" not in hand
        return 0 if weak and request["bids"][request["seat"] ^ 2] != 0 else move


def positions(each: int, seed: str) -> dict[str, list[tuple[Request, list[str]]]]:
    rng, recorder = random.Random(seed), Recorder()
    for _ in range(400 * each):
        rules = EASY_NIL if len(recorder.found[PASSED_ACE]) < each else RULES
        play_hand([recorder, recorder], rng.sample(DECK, 52), rng.randrange(4), [0, 0], [0, 0], rules)
        if len(recorder.found) == KINDS and min(map(len, recorder.found.values())) >= each:
            break
    return {kind: found[:each] for kind, found in sorted(recorder.found.items())}


def blunders(command: str, each: int, seed: str) -> dict[str, float]:
    bot = Bot(command)
    rates = {
        kind: round(sum(bot.ask(request) not in good for request, good in found) / len(found), 3)
        for kind, found in positions(each, seed).items()
    }
    bot.close()
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command")
    parser.add_argument("--each", type=int, default=40)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    print(json.dumps(blunders(given.command, given.each, given.seed)))


if __name__ == "__main__":
    main()
