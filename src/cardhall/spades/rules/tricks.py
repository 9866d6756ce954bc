"""Following suit, winning a trick, and what the cards played so far tell everyone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardhall import shapes
from cardhall.cards import NAMES, SPADES, SUITS, Card, CardSet, cards_in, set_of
from cardhall.i18n import Phrase, Refusal
from cardhall.spades.rules.deck import Deck
from cardhall.spades.rules.moves import IllegalMove, read_card
from cardhall.spades.rules.options import Rules


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: tuple[Card, ...]
    deck: Deck = field(repr=False)
    winner: int = field(init=False, repr=False, compare=False)
    """The seat that has won the trick, or is winning it so far. It is asked often, so it is kept."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "winner", self._seat(self.cards.index(self.top_card) if self.cards else 0))

    @property
    def complete(self) -> bool:
        return len(self.cards) == self.deck.players

    @property
    def turn(self) -> int:
        return self._seat(len(self.cards))

    @property
    def led(self) -> int:
        """The suit to follow."""
        return self.deck.suit_of(self.cards[0])

    @property
    def top_card(self) -> Card:
        top = self.cards[0]
        for card in self.cards[1:]:
            if self.deck.beats(card, top):
                top = card
        return top

    @property
    def to_play(self) -> list[int]:
        """The seats that come after the one on turn."""
        return [self._seat(place) for place in range(len(self.cards) + 1, self.deck.players)]

    def plays(self) -> Iterator[tuple[int, Card]]:
        return ((self._seat(place), card) for place, card in enumerate(self.cards))

    def to_json(self) -> dict[str, Any]:
        return {"leader": self.leader, "cards": [NAMES[card] for card in self.cards]}

    def _seat(self, place: int) -> int:
        return (self.leader + place) % self.deck.players


def played_cards(tricks: Sequence[Trick]) -> CardSet:
    return set_of(card for trick in tricks for card in trick.cards)


def tricks_taken(tricks: Sequence[Trick], players: int) -> tuple[int, ...]:
    winners = [trick.winner for trick in tricks if trick.complete]
    return tuple(winners.count(seat) for seat in range(players))


def legal_cards(rules: Rules, held: CardSet, trick: Trick, played: CardSet) -> CardSet:
    """`played` is every card played so far, those of `trick` too."""
    allowed, _ = _restriction(rules, held, trick, played)
    return held & allowed or held


def _restriction(rules: Rules, held: CardSet, trick: Trick, played: CardSet) -> tuple[CardSet, str]:
    """The cards that a seat must choose from if it holds any, and the code of the rule that says so."""
    deck, first_trick = trick.deck, played.bit_count() == len(trick.cards)
    if trick.cards and held & deck.suits[trick.led]:
        return deck.suits[trick.led], "must_follow"
    if rules.low_club_leads and not played:
        return 1 << deck.lowest_club, "lead_low_club"
    if first_trick and not rules.trump_first_trick:
        return ~deck.trumps, "no_trump_first_trick"
    if not (trick.cards or rules.lead_spades_any_time or played & deck.trumps):
        return ~deck.trumps, "spades_not_broken"
    return held, ""


def why_not_card(
    rules: Rules, card: Card, held: CardSet, trick: Trick, played: CardSet
) -> IllegalMove | None:
    if not 0 <= card < len(NAMES):
        return IllegalMove("not_a_card", given=card)
    if not held >> card & 1:
        return why_not_held(rules, 1 << card, held)
    allowed, rule = _restriction(rules, held, trick, played)
    if allowed >> card & 1 or not held & allowed:
        return None
    if rule == "must_follow":
        return IllegalMove(rule, suit=Phrase(f"suit.{SUITS[trick.led]}"))
    return IllegalMove(rule, card=NAMES[trick.deck.lowest_club])


def why_not_held(rules: Rules, cards: CardSet, held: CardSet) -> IllegalMove | None:
    if foreign := cards_in(cards & ~rules.deck.cards):
        return IllegalMove("card_not_in_pack", card=NAMES[foreign[0]], players=rules.players)
    if lacking := cards_in(cards & ~held):
        return IllegalMove("card_not_held", card=NAMES[lacking[0]])
    return None


def ruled_out(rules: Rules, tricks: Sequence[Trick]) -> list[CardSet]:
    """For each seat, all the cards of the suits that it has shown itself out of."""
    deck = rules.deck
    out, may_lead_spades = [0] * deck.players, rules.lead_spades_any_time
    for number, trick in enumerate(tricks):
        trumps_barred = number == 0 and not rules.trump_first_trick
        led = trick.led if trick.cards else SPADES
        for seat, card in trick.plays():
            suit = deck.suit_of(card)
            if suit != led:
                out[seat] |= deck.suits[led]
            if suit == SPADES:
                leads = seat == trick.leader
                if (trumps_barred and (leads or suit != led)) or (leads and not may_lead_spades):
                    out[seat] |= deck.cards & ~deck.trumps
                may_lead_spades = True
    return out


def read_tricks(data: object, rules: Rules) -> tuple[Trick, ...]:
    listed = shapes.sequence(data, "tricks")
    if len(listed) > rules.deck.hand_size:
        raise Refusal("request_tricks")
    tricks = []
    for entry in listed:
        trick = shapes.table(entry, "tricks")
        cards = shapes.sequence(trick.get("cards"), "cards")
        if len(cards) > rules.players:
            raise Refusal("request_tricks")
        leader = shapes.number(trick.get("leader"), "leader", 0, rules.players - 1)
        tricks.append(Trick(leader, tuple(read_card(name) for name in cards), rules.deck))
    return tuple(tricks)
