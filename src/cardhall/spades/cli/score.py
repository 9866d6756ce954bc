"""`cardhall spades score`: a score keeper for a table with real cards."""

import re
import unicodedata
from dataclasses import asdict
from typing import Annotated

import typer

from cardhall import shapes
from cardhall.i18n import Refusal
from cardhall.spades.cli.rules import RulesOption, load_rules
from cardhall.spades.rules import Rules, Sheet, Standing
from cardhall.spades.rules.options import NIL
from cardhall.spades.rules.scorepad import Entry, score_entry
from cardhall.spades.rules.scoring import SideSheet
from cardhall.terminal import JsonFlag, print_json

SEATS = ("North", "East", "South", "West")
NIL_WORDS = ("nil", "닐")
NO_BID_WORDS = ("-", "none", "null", "없음")
BLIND = re.compile(r"(?:blind|블라인드)[_-]?(.*)")
MAX_TYPED = 200


def score(
    tricks: Annotated[str, typer.Option(help="Tricks taken, by seat (N, E, S, W).")],
    bids: Annotated[
        str | None, typer.Option(help="By seat: a number, nil, blind, blind6, or - for no bid.")
    ] = None,
    scores: Annotated[
        str | None, typer.Option(help="Each side's total before the hand; 0 by default.")
    ] = None,
    bags: Annotated[str | None, typer.Option(help="Each side's bags before the hand; 0 by default.")] = None,
    hand: Annotated[int, typer.Option(help="Which hand of the game this is.")] = 1,
    rules_given: RulesOption = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Score one hand, itemised.

    Example: cardhall spades score --bids 2,4,nil,3 --tricks 4,4,0,5 --scores=-30,120 --bags 2,8
    """
    rules = load_rules(rules_given)
    sides = len(rules.seating.sides)
    before = Standing(_numbers("--scores", scores, sides), _numbers("--bags", bags, sides), hand)
    before.check(rules)
    words = ["-"] * rules.players if bids is None else _split("--bids", bids, rules.players)
    entry = Entry(
        [_bid(rules, word) for word in words],
        [bool(BLIND.fullmatch(word)) for word in words],
        _numbers("--tricks", tricks, rules.players),
    )
    sheet = score_entry(rules, before, entry)
    if as_json:
        teams = [asdict(side) | {"points": side.points} for side in sheet.sides]
        print_json(
            {"scores": sheet.after.scores, "bags": sheet.after.bags, "winner": sheet.winner, "teams": teams}
        )
    else:
        print(_itemised(rules, before, sheet))


def _split(option: str, given: str, size: int) -> list[str]:
    plain = unicodedata.normalize("NFKC", shapes.line(given, option, MAX_TYPED)).lower()
    plain = re.sub("[−–—]", "-", plain).strip(" ,")
    # Between commas, "blind 6" is one bid. Between spaces it is two.
    rest = "nil|닐|six|[0-9]+" if "," in plain else "nil|닐|six"
    words = re.split(r"\s*,\s*|\s+", re.sub(rf"(blind|블라인드) ({rest})", r"\1\2", plain))
    return list(shapes.sequence(words, option, size))


def _bid(rules: Rules, word: str) -> int | None:
    if word in NO_BID_WORDS:
        return None
    if blind := BLIND.fullmatch(word):
        word = blind[1].replace("six", "6") or str(NIL if rules.blind_nil else rules.blind_bid)
    if word not in NIL_WORDS:
        return _number("--bids", word)
    if not rules.nil_allowed:
        raise Refusal("nil_is_off")
    return NIL


def _number(option: str, word: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
        raise Refusal("not_a_number", option=option, value=repr(word[:20]))
    return int(word)


def _numbers(option: str, given: str | None, size: int) -> tuple[int, ...]:
    return (
        (0,) * size if given is None else tuple(_number(option, word) for word in _split(option, given, size))
    )


def _lines(side: SideSheet, was_bid: bool) -> list[tuple[str, int]]:
    contract = f"Bid {side.contract}{' blind' * side.blind}, took" if was_bid else "Took"
    lines = [(f"{contract} {side.tricks}{'' if side.made else ': set'}", side.contract_points)]
    for nil in side.nils:
        kind = "blind nil" if nil.blind else "nil"
        lines.append((f"{SEATS[nil.seat]}'s {kind} {'made' if nil.made else 'failed'}", nil.points))
    extras = [("Bags", side.bag_points), ("Bag penalty", side.penalty_points)]
    return lines + [(label, points) for label, points in extras if points]


def _itemised(rules: Rules, before: Standing, sheet: Sheet) -> str:
    names = ["-".join(SEATS[seat] for seat in seats) for seats in rules.seating.sides]
    was_bid, after, printed = not rules.bids_itself(before.hand_number), sheet.after, []
    for side, name in enumerate(names):
        printed += [name, f"  {'Before':<28}{before.scores[side]:>6}"]
        printed += [f"  {label:<28}{points:>+6}" for label, points in _lines(sheet.sides[side], was_bid)]
        printed += [f"  {'Total':<28}{after.scores[side]:>6}   (bags: {after.bags[side]})", ""]
    if sheet.winner is not None:
        how = " by taking every trick" if sheet.ending == "boston" else ""
        return "\n".join(
            [*printed, f"{names[sheet.winner]} {'win' if rules.partners else 'wins'} the game{how}."]
        )
    scores, bags = (",".join(map(str, totals)) for totals in (after.scores, after.bags))
    return "\n".join([*printed, f"Next hand: --scores={scores} --bags {bags} --hand {after.hand_number}"])
