"""The record of a game: deals, bids, passes and plays. Scores are derived by playing it through."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardhall import shapes
from cardhall.cards import JOKERS, NAMES, CardSet, names, names_either_joker
from cardhall.i18n import Refusal
from cardhall.i18n.files import parse_json
from cardhall.spades.rules.game import Game
from cardhall.spades.rules.hand import Hand, answer_before_play
from cardhall.spades.rules.moves import Ask, read_bids, read_card, read_cards
from cardhall.spades.rules.options import Rules
from cardhall.spades.rules.standing import Standing

FORMAT = "cardhall-spades"
VERSION = 1
MAX_HANDS = 1000
MAX_BYTES = 4 << 20
"""Room for that many hands, even written with a card on each line."""
MAX_NAME = 40
MAX_DUPLICATE = 24
SEAT_LETTERS = ("N", "E", "S", "W")


class Record(NamedTuple):
    game: Game
    players: tuple[str, ...]


def write_record(game: Game, players: Sequence[str] | None = None) -> dict[str, Any]:
    """The finished hands only, since the hand in play has secrets."""
    players = SEAT_LETTERS[: game.rules.players] if players is None else players
    record = {"format": FORMAT, "version": VERSION, "rules": game.rules.to_json(), "players": list(players)}
    if game.duplicate:
        record["duplicate"] = game.duplicate
    if game.start != Standing.opening(game.rules):
        record["start"] = game.start.to_json(game.rules)
    return record | {"hands": [_write_hand(hand) for hand in game.hands if hand.over]}


def _write_hand(hand: Hand) -> dict[str, Any]:
    written = {
        "dealer": hand.dealer,
        "deal": [names(cards) for cards in hand.deal],
        "bids": list(hand.bids),
        "plays": [NAMES[card] for trick in hand.tricks for card in trick.cards],
    }
    if any(hand.blind):
        written["blind"] = list(hand.blind)
    if any(hand.passes):
        written["passes"] = [names(cards) for cards in hand.passes]
    return written


def parse_record(source: str) -> Record:
    if len(source) > MAX_BYTES:
        raise Refusal("record_too_big", most=MAX_BYTES >> 20)
    return read_record(parse_json(source))


def read_record(data: object) -> Record:
    """Plays a record through. A fault is refused with the hand and trick where it lies."""
    record = shapes.table(data, "record")
    if record.get("format") != FORMAT:
        raise Refusal("record_format", format=FORMAT)
    if record.get("version") not in (VERSION, str(VERSION)):
        raise Refusal("record_version", version=shapes.shown(record.get("version")))
    rules = Rules.from_json(record.get("rules", {}))
    players = shapes.sequence(record.get("players", SEAT_LETTERS[: rules.players]), "players", rules.players)
    hands = shapes.sequence(record.get("hands"), "hands")
    if len(hands) > MAX_HANDS:
        raise Refusal("record_too_long", most=MAX_HANDS)

    start = Standing.from_json(shapes.table(record.get("start", {}), "start"), rules)
    duplicate = (
        shapes.number(record["duplicate"], "duplicate", 1, MAX_DUPLICATE) if "duplicate" in record else None
    )
    game = Game(rules, start, duplicate=duplicate)
    for number, written in enumerate(hands, 1):
        try:
            hand = shapes.table(written, "hand")
            game = _read_until_play(game, hand)
            plays = shapes.sequence(hand.get("plays"), "plays")
        except Refusal as reason:
            raise Refusal("record_hand", hand=number, reason=reason) from reason
        game = _read_plays(game, plays, number)
    return Record(game, tuple(_read_name(player) for player in players))


def _read_name(player: object) -> str:
    return (player if isinstance(player, str) else shapes.shown(player))[:MAX_NAME]


def _read_until_play(game: Game, written: Mapping[str, Any]) -> Game:
    rules = game.rules
    deal = _read_deal(shapes.sequence(written.get("deal"), "deal", rules.players))
    bids, blind = read_bids(written, rules)
    passed = shapes.sequence(written.get("passes", [[]] * rules.players), "passes", rules.players)
    passes = [0] * rules.players

    game = game.deal(shapes.number(written.get("dealer"), "dealer", 0, rules.players - 1), deal)
    while (seat := game.turn) is not None and game.hand.ask is not Ask.PLAY:
        if game.hand.ask is Ask.PASS:
            passes[seat] = read_cards(passed[seat], game.hand.held[seat])
        game = game.move(seat, answer_before_play(game.hand, bids, blind, passes))
    if game.hand.blind != blind:
        raise Refusal("blind_not_allowed")
    for seat, (bid, made) in enumerate(zip(bids, game.hand.bids, strict=True)):
        if bid != made:
            raise Refusal("bid_not_due", seat=seat) if made is None else Refusal("blind_not_allowed")
    if any(read_cards(cards) for cards, due in zip(passed, passes, strict=True) if not due):
        raise Refusal("pass_not_due")
    return game


def _read_deal(hands: Sequence[Any]) -> list[CardSet]:
    """Just `joker` in one hand is whichever the deal does not name."""
    named = 0
    for cards in hands:
        if isinstance(cards, list) and len(cards) <= len(NAMES):
            named |= read_cards([name for name in cards if not names_either_joker(name)])
    return [read_cards(cards, JOKERS & ~named) for cards in hands]


def _read_plays(game: Game, plays: Sequence[Any], number: int) -> Game:
    hand, deck = game.hand, game.rules.deck
    for place in range(max(len(plays), deck.size)):
        try:
            if place >= len(plays) or hand.turn is None:
                raise shapes.ShapeError("plays_count", size=deck.size, found=len(plays))
            hand = hand.move(hand.turn, read_card(plays[place], hand.held[hand.turn]))
        except Refusal as reason:
            trick = min(place // deck.players + 1, deck.hand_size)
            raise Refusal("record_trick", hand=number, trick=trick, reason=reason) from reason
    return game.with_hand(hand)
