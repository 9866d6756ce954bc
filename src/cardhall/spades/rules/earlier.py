"""What the whole table saw of the hands before this one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardhall import shapes
from cardhall.cards import CardSet, set_of
from cardhall.i18n import Refusal
from cardhall.spades.rules.moves import read_bids
from cardhall.spades.rules.options import Rules
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.tricks import Trick, played_cards, read_tricks

MOST_EARLIER = 10


class EarlierHand(NamedTuple):
    """A finished hand. Passed cards were secret, so it does not have them."""

    standing: Standing
    dealer: int
    bids: tuple[int | None, ...]
    blind: tuple[bool, ...]
    tricks: tuple[Trick, ...]

    def cards_of(self, seat: int) -> CardSet:
        """What it held at the first lead."""
        return set_of(trick.cards[(seat - trick.leader) % len(self.bids)] for trick in self.tricks)

    def to_json(self, rules: Rules) -> dict[str, Any]:
        return {
            "dealer": self.dealer,
            **self.standing.to_json(rules),
            "bids": list(self.bids),
            "blind": list(self.blind),
            "tricks": [trick.to_json() for trick in self.tricks],
        }


def read_earlier(data: object, rules: Rules) -> tuple[EarlierHand, ...]:
    hands = []
    for number, entry in enumerate(shapes.sequence(data, "earlier", most=MOST_EARLIER), 1):
        try:
            hands.append(_read_hand(shapes.table(entry, "earlier"), rules))
        except Refusal as refusal:
            raise Refusal("request_earlier", hand=number, reason=refusal) from refusal
    return tuple(hands)


def _read_hand(fields: Mapping[str, Any], rules: Rules) -> EarlierHand:
    tricks = read_tricks(fields.get("tricks"), rules)
    if played_cards(tricks) != rules.deck.cards:
        raise Refusal("earlier_not_whole")
    for number, (trick, last) in enumerate(zip(tricks[1:], tricks, strict=False), 2):
        if trick.leader != last.winner:
            raise Refusal("request_leader", trick=number, leader=last.winner)
    dealer = shapes.number(fields.get("dealer"), "dealer", 0, rules.players - 1)
    return EarlierHand(Standing.from_json(fields, rules), dealer, *read_bids(fields, rules), tricks)
