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
from cardhall.spades.rules.sheet import SideSheet
from cardhall.terminal import JsonFlag, print_json

SEATS = ("North", "East", "South", "West")
NIL_WORDS = ("nil", "닐")
NO_BID_WORDS = ("-", "none", "null", "없음")
BLIND = re.compile(r"(?:blind|블라인드)[_-]?(.*)")
MAX_TYPED = 200


def score(
    tricks: Annotated[str, typer.Option(help="Tricks taken, by seat (N, E, S, W) or by team.")],
    bids: Annotated[
        str | None, typer.Option(help="By seat or by team: a number, nil, blind, blind6, or - for no bid.")
    ] = None,
    scores: Annotated[
        str | None, typer.Option(help="Each side's total before the hand; 0 by default.")
    ] = None,
    bags: Annotated[str | None, typer.Option(help="Each side's bags before the hand; 0 by default.")] = None,
    sets: Annotated[str | None, typer.Option(help="How often each side has been set; 0 by default.")] = None,
    sets_running: Annotated[
        str | None, typer.Option(help="The same, in consecutive hands up to now.")
    ] = None,
    reneges: Annotated[
        str | None, typer.Option(help="Each side's reneges in this hand; 0 by default.")
    ] = None,
    hand: Annotated[int, typer.Option(help="Which hand of the game this is.")] = 1,
    rules_given: RulesOption = "standard",
    as_json: JsonFlag = False,
) -> None:
    """Score one hand, itemised.

    Example: cardhall spades score --bids 2,4,nil,3 --tricks 4,4,0,5 --scores=-30,120 --bags 2,8
    """
    rules = load_rules(rules_given)
    sides = len(rules.seating.sides)
    before = Standing(
        _numbers("--scores", scores, sides),
        _numbers("--bags", bags, sides),
        hand,
        _numbers("--sets", sets, sides),
        _numbers("--sets-running", sets_running, sides),
    )
    before.check(rules)
    figures = sides if len(_split("--tricks", tricks)) == sides else rules.players
    words = ["-"] * figures if bids is None else shapes.sequence(_split("--bids", bids), "--bids", figures)
    entry = Entry(
        [_bid(rules, word) for word in words],
        [bool(BLIND.fullmatch(word)) for word in words],
        _numbers("--tricks", tricks, figures),
        _numbers("--reneges", reneges, sides),
    )
    sheet = score_entry(rules, before, entry)
    if as_json:
        teams = [asdict(side) | {"points": side.points} for side in sheet.sides]
        print_json(asdict(sheet.after) | {"winner": sheet.winner, "teams": teams})
    else:
        print(_itemised(rules, before, sheet, any(entry.reneges)))


def _split(option: str, given: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", shapes.line(given, option, MAX_TYPED)).lower()
    plain = re.sub("[−–—]", "-", plain).strip(" ,")
    # Between commas, "blind 6" is one bid. Between spaces it is two.
    rest = "nil|닐|six|[0-9]+" if "," in plain else "nil|닐|six"
    return re.split(r"\s*,\s*|\s+", re.sub(rf"(blind|블라인드) ({rest})", r"\1\2", plain))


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
    words = ["0"] * size if given is None else shapes.sequence(_split(option, given), option, size)
    return tuple(_number(option, word) for word in words)


def _lines(side: SideSheet, was_bid: bool, reneged: bool) -> list[tuple[str, int]]:
    took = f"{'counts' if reneged else 'took'} {side.tricks}"
    contract = f"Bid {side.contract}{' blind' * side.blind}, {took}" if was_bid else took.capitalize()
    lines = [(contract + (": Boston" if side.boston else "" if side.made else ": set"), side.contract_points)]
    for nil in side.nils:
        kind = "blind nil" if nil.blind else "nil"
        lines.append((f"{SEATS[nil.seat]}'s {kind} {'made' if nil.made else 'failed'}", nil.points))
    extras = [("Bags", side.bag_points), ("Bag penalty", side.penalty_points)]
    return lines + [(label, points) for label, points in extras if points]


def _itemised(rules: Rules, before: Standing, sheet: Sheet, reneged: bool) -> str:
    names = ["-".join(SEATS[seat] for seat in seats) for seats in rules.seating.sides]
    was_bid, after, printed = not rules.bids_itself(before.hand_number), sheet.after, []
    for side, name in enumerate(names):
        printed += [name, f"  {'Before':<28}{before.scores[side]:>6}"]
        lines = _lines(sheet.sides[side], was_bid, reneged)
        printed += [f"  {label:<28}{points:>+6}" for label, points in lines]
        sets = f", sets: {after.sets[side]}" * rules.limits_sets
        printed += [f"  {'Total':<28}{after.scores[side]:>6}   (bags: {after.bags[side]}{sets})", ""]
    return "\n".join([*printed, _what_next(rules, names, sheet)])


def _what_next(rules: Rules, names: list[str], sheet: Sheet) -> str:
    after, plural = sheet.after, rules.partners
    if sheet.winner is not None:
        out = "".join(f"{names[side]} {'are' if plural else 'is'} out. " for side in sheet.out)
        how = " by taking every trick" if sheet.ending == "boston" else ""
        return f"{out}{names[sheet.winner]} {'win' if plural else 'wins'} the game{how}."
    scores, bags, sets, running = (
        ",".join(map(str, totals)) for totals in (after.scores, after.bags, after.sets, after.sets_running)
    )
    counts = f" --sets {sets} --sets-running {running}" * rules.limits_sets
    return f"Next hand: --scores={scores} --bags {bags}{counts} --hand {after.hand_number}"
