"""The four things that a seat may be asked, and the JSON form of each answer."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypeAlias

from cardhall import shapes
from cardhall.cards import JOKERS, NAMES, Card, CardSet, NotACard, names, names_either_joker, parse_card
from cardhall.i18n import Refusal
from cardhall.spades.rules.options import BLIND_BIDS, Rules


class Ask(StrEnum):
    BLIND = "blind"
    BID = "bid"
    PASS = "pass"
    PLAY = "play"


Move: TypeAlias = int
"""By what was asked: a blind choice, a bid, a `CardSet` to pass, or a `Card` to play.

A blind choice is false to look at the cards, true for blind nil, or the number of a blind contract.
"""


class IllegalMove(Refusal):
    """A move that can be read, but that the rules do not allow now."""


def read_card(name: object, among: CardSet = JOKERS) -> Card:
    """Just `joker` is read where only one of the two is `among` the cards that it could be."""
    return read_cards([name], among).bit_length() - 1


def read_cards(listed: object, among: CardSet = JOKERS) -> CardSet:
    if not isinstance(listed, list | tuple) or len(listed) > len(NAMES):
        raise Refusal("not_cards")
    cards = unnamed = 0
    for name in listed:
        try:
            card = parse_card(name)
        except NotACard as error:
            if not names_either_joker(name):
                raise Refusal("not_a_card", given=error.given) from error
            unnamed += 1
            continue
        if cards >> card & 1:
            raise Refusal("card_twice", card=NAMES[card])
        cards |= 1 << card
    if not unnamed:
        return cards
    jokers = among & JOKERS & ~cards
    if unnamed != jokers.bit_count():
        raise Refusal("which_joker" if unnamed < jokers.bit_count() else "no_such_joker")
    return cards | jokers


def read_bids(fields: Mapping[str, Any], rules: Rules) -> tuple[tuple[int | None, ...], tuple[bool, ...]]:
    """The `bids` and `blind` of a record's hand or a request, by seat."""
    bids = shapes.sequence(fields.get("bids"), "bids", rules.players)
    blind = shapes.sequence(fields.get("blind", [False] * rules.players), "blind", rules.players)
    return (
        tuple(None if bid is None else shapes.number(bid, "bids", 0, rules.deck.hand_size) for bid in bids),
        tuple(shapes.flag(flag, "blind") for flag in blind),
    )


def parse_move(ask: Ask, move: object, held: CardSet = JOKERS) -> Move:
    """Reads a move's JSON. Given the cards that the seat has `held`, it can tell which `joker` is meant."""
    match ask:
        case Ask.BLIND:
            if isinstance(move, bool) or (type(move) is int and move in BLIND_BIDS):
                return move
            raise Refusal("not_a_blind_choice")
        case Ask.BID:
            if type(move) is not int:
                raise Refusal("not_a_bid")
            return move
        case Ask.PASS:
            return read_cards(move, held)
        case Ask.PLAY:
            return read_card(move, held)


def move_json(ask: Ask, move: Move) -> bool | int | str | list[str]:
    match ask:
        case Ask.BLIND:
            return move if move in BLIND_BIDS else bool(move)
        case Ask.BID:
            return move
        case Ask.PASS:
            return names(move)
        case Ask.PLAY:
            return NAMES[move]
