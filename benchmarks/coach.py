"""How well the coach judges, and how fast: python benchmarks/coach.py PART [--hands N] [--seed S]

planted   is a planted nil blunder found to be its seat's costliest decision?
noise     how many of master's own decisions, made with another seed, are called mistakes?
verdicts  does a search of ten times the size bear out `as_good` and `worse`? N counts decisions
luck      do the deals favour nobody, and does accuracy put the levels in order? N counts games
claims    is every sentence of 5,000 hints and verdicts true, and how many mistakes get a telling reason?
speed     how long does `cardhall spades review` take over one seat of a ten-hand game?
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from operator import methodcaller
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import perf_counter
from typing import Any

sys.path.insert(0, str(Path(__file__).with_name("yardstick")))
sys.path.insert(0, str(Path(__file__).parents[1]))

import blunders
import referee

from cardhall.cards import NAMES
from cardhall.spades.bots import LEVELS, choose
from cardhall.spades.bots.match import Contestant, level_player, play_game
from cardhall.spades.coach.analysis.candidates import candidates
from cardhall.spades.coach.analysis.decisions import decisions_of
from cardhall.spades.coach.analysis.grading import marks
from cardhall.spades.coach.analysis.hint import hint
from cardhall.spades.coach.analysis.luck import luck_of_deals
from cardhall.spades.coach.analysis.ranking import Ranking, rank
from cardhall.spades.coach.analysis.reasons import EFFECTS, FIGURES
from cardhall.spades.coach.analysis.verdict import judge, verdict_from
from cardhall.spades.coach.analysis.wire import Reason, Verdict
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Trial
from cardhall.spades.rules import Ask, Game, Move, Rules, View, move_json, write_record
from cardhall.workers import Pool
from tests.support.coach_cases import TABLES, Audit, played_hand

DECISIONS_A_HAND, DECISIONS_A_GAME = 4, 2
KINDS = ("breaks its own nil", "leaves partner's nil uncovered", "rescues an opponent's nil")


def review(game: Game, seat: int) -> list[Verdict]:
    return [judge(decision) for decision in decisions_of(game, seat)]


def plant(kind: str, seed: str) -> tuple[Game, View] | None:
    """A hand between `strong` players, one of whom makes this blunder at the first chance, if any."""
    planted: list[View] = []

    def move(view: View) -> Move:
        if not planted and view.ask is Ask.PLAY and len(view.tricks[-1].cards) == 3:
            for found, good, _ in blunders.judge(view.to_json() | {"rules": referee.RULES}):
                if found == kind:
                    planted.append(view)
                    return Random(seed).choice([card for card in view.legal if NAMES[card] not in good])
        return choose("strong", view)

    game = play_game([Contestant("strong", move)] * 4, Rules(), Random(seed), 1)
    return (game, planted[0]) if planted else None


def planted_is_costliest(seed: str, number: int) -> tuple[str, bool]:
    kind = KINDS[number % len(KINDS)]
    game, view = next(filter(None, (plant(kind, f"{seed}/{number}/{deal}") for deal in count())))
    costliest = max(review(game, view.seat), key=lambda verdict: verdict["win_loss"])
    return kind, costliest["trick"] == len(view.tricks)


def one_seat(level: str, seed: str, number: int) -> list[Verdict]:
    players = [level_player(level, seed=1 + number), *[level_player("strong")] * 3]
    return review(play_game(players, Rules(), Random(f"{seed}/{number}"), 1), 0)


def audit_hand(seed: str, number: int) -> tuple[Audit, list[Reason]]:
    """A verdict on each unforced move of the weaker levels, and a hint at two in five of all turns."""
    audit, reasons, rng = Audit(), [], Random(f"{seed}/{number}")
    for level, decision in played_hand(list(TABLES)[number % len(TABLES)], f"{seed}/{number}"):
        if level != "strong" and len(decision.view.legal) > 1:
            reasons.append(audit.verdict(decision)["reason"])
        if rng.random() < 0.4:
            audit.hint(decision.view)
    return audit, [reason for reason in reasons if reason]


def checked_verdicts(seed: str, number: int) -> Counter[str]:
    hand = played_hand(list(TABLES)[number % len(TABLES)], f"{seed}/{number}")
    views = [decision.view for _, decision in hand if sum(map(len, candidates(decision.view))) > 1]
    return sum(map(check_verdict, Random(number).sample(views, DECISIONS_A_HAND)), Counter[str]())


def check_verdict(view: View) -> Counter[str]:
    """Each choice is played out again on other deals, ten times as many."""
    assert view.ask is not None
    first, trial, counts = (
        rank(view),
        Trial(view, shipped().quick, seed=1, record=True),
        Counter(["decisions"]),
    )
    for deals in sorted({len(after) for after in first.outcomes.values()}):
        trial.play([move for move, after in first.outcomes.items() if len(after) >= deals], 10 * deals)
    second, said = Ranking(view, trial), {str(option["move"]): option for option in first.options}
    for move, gap in second.gaps.items():
        option = said[str(move_json(view.ask, move))]
        called = "best" if move == first.best else "as good" if option["as_good"] else "unsure"
        counts[called := "worse" if option["worse"] else called] += 1
        if option["as_good"]:
            counts[f"{called}, and loses 2"] += gap.win.mean >= 0.02
            counts[f"{called}, and surely breaks a bid"] += surely_breaks(second, move)
        elif called == "worse":
            in_points = first.compare(move).in_points
            counts["worse, and loses nothing"] += (gap.points if in_points else gap.win).mean <= 0
    return counts


def surely_breaks(ranking: Ranking, move: Move) -> bool:
    """A nil or a contract that the best card keeps more often than not."""
    view, nils = ranking.view, set(ranking.view.live_nils()) & set(ranking.known.own_side)
    facts = [methodcaller("made", view.side), *(methodcaller("takes_none", seat) for seat in nils)]
    best, other = ranking.outcomes[ranking.best], ranking.outcomes[move]
    return view.ask is Ask.PLAY and any(fact(best).mean() > 0.5 and not fact(other).any() for fact in facts)


def lucky_game(level: str, seed: str, number: int) -> tuple[tuple[float, float], list[list[float]]]:
    """The luck of that level's side against `casual`, and each level's marks at some of its decisions."""
    rules, rng = list(TABLES.values())[number % len(TABLES)], Random(f"{seed}/{level}/{number}")
    players = [
        level_player("casual" if rules.seating.side_of(seat) else level) for seat in rules.seating.seats
    ]
    game = play_game(players, rules, rng, 20)
    deals, rows = luck_of_deals(game.hands, 0), []
    for decision in rng.choices(decisions_of(game, 0), k=DECISIONS_A_GAME):
        moves = [choose(each, decision.view, number) for each in LEVELS]
        rankings = {
            also: rank(decision.view, also=also)
            for also in (moves if decision.view.ask is Ask.PASS else [None])
        }
        verdicts = (
            verdict_from(rankings.get(move) or rankings[None], decision._replace(move=move)) for move in moves
        )
        rows.append(list(map(marks, verdicts)))
    return (sum(deal["win"] for deal in deals), sum(deal["points"] for deal in deals)), rows


def names_a_card_or_suit(reason: Reason) -> bool:
    values = [*reason["values"].values(), *(reason["also"]["values"].values() if "also" in reason else ())]
    return any(re.search("[♣♦♥♠]|[BL]J", str(value)) for value in values)


def each_hand(work: Callable[[int], Any], hands: int) -> list[Any]:
    with Pool() as pool:
        return list(pool.map(work, range(hands)))


def planted(hands: int, seed: str) -> dict[str, Any]:
    results = Counter(each_hand(partial(planted_is_costliest, seed), hands))
    by_kind = {kind: f"{results[kind, True]}/{results[kind, True] + results[kind, False]}" for kind in KINDS}
    return {"found": sum(results[kind, True] for kind in KINDS) / hands, **by_kind}


def noise(hands: int, seed: str) -> dict[str, Any]:
    found = [verdict for hand in each_hand(partial(one_seat, "master", seed), hands) for verdict in hand]
    return {"decisions": len(found), "called_mistakes": fmean(verdict["mistake"] for verdict in found)}


def verdicts(decisions: int, seed: str) -> dict[str, Any]:
    counts = sum(each_hand(partial(checked_verdicts, seed), decisions // DECISIONS_A_HAND), Counter[str]())
    return dict(sorted(counts.items()))


def luck(games: int, seed: str) -> dict[str, Any]:
    result, earned = {}, []
    for level in ("beginner", "strong"):
        deals, graded = zip(*each_hand(partial(lucky_game, level, seed), games), strict=True)
        earned += [row for rows in graded for row in rows]
        result[f"luck of {level}"] = {
            "win": mean_of([100 * win for win, _ in deals]),
            "points": mean_of([points for _, points in deals]),
        }
    accuracy = {level: mean_of([100 * row[place] for row in earned]) for place, level in enumerate(LEVELS)}
    steps = [mean_of([100 * (row[n + 1] - row[n]) for row in earned]) for n in range(len(LEVELS) - 1)]
    return result | {"decisions": len(earned), "accuracy": accuracy, "steps": steps}


def mean_of(values: list[float]) -> str:
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def claims(hands: int, seed: str) -> dict[str, Any]:
    audits, found = zip(*each_hand(partial(audit_hand, seed), hands), strict=True)
    reasons = [reason for hand in found for reason in hand]
    named = [reason for reason in reasons if names_a_card_or_suit(reason)]
    sentences: Counter[str] = sum((audit.sentences for audit in audits), Counter())
    return {
        "cases": sum(audit.cases for audit in audits),
        "sentences": sentences.total(),
        "false": [fault for audit in audits for fault in audit.false],
        "mistakes": len(reasons),
        "name_a_card_or_suit": round(len(named) / len(reasons), 3),
        "name_a_technique": round(sum(reason["code"] not in EFFECTS for reason in named) / len(reasons), 3),
        "name_no_cause": round(sum(reason["code"] in FIGURES for reason in reasons) / len(reasons), 3),
        "by_code": dict(sentences.most_common()),
    }


def speed(hands: int, seed: str) -> dict[str, Any]:
    players = [level_player("casual"), *[level_player("strong")] * 3]
    game = play_game(players, Rules(target=1000), Random(seed), 10)
    decisions, hints = decisions_of(game, 0), []
    hint(decisions[0].view)
    for decision in decisions[:40]:
        start = perf_counter()
        hint(decision.view)
        hints.append(perf_counter() - start)

    start = perf_counter()
    review(game, 0)
    one_core = perf_counter() - start
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "game.json")
        record.write_text(json.dumps(write_record(game)))
        command = [sys.executable, "-m", "cardhall", "spades", "review", str(record), "--seat", "0"]
        start = perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        whole = perf_counter() - start
    seconds = {
        "command_s": whole,
        "one_core_s": one_core,
        "hint_mean_s": fmean(hints),
        "hint_max_s": max(hints),
    }
    return {"decisions": len(decisions)} | {name: round(value, 2) for name, value in seconds.items()}


if __name__ == "__main__":
    parts = {part.__name__: part for part in (planted, noise, verdicts, luck, claims, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    print(json.dumps(parts[given.part](given.hands, given.seed)))
