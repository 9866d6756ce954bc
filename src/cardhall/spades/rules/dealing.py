"""Shuffling, and the deals that the rules throw in."""

from collections.abc import Sequence
from random import Random

from cardhall.cards import CardSet, cards_in, set_of
from cardhall.i18n import Refusal
from cardhall.spades.rules.deck import FACES
from cardhall.spades.rules.options import Rules


def shuffled_deal(rng: Random, rules: Rules) -> tuple[CardSet, ...]:
    """A misdeal is dealt again."""
    cards = cards_in(rules.deck.cards)
    while True:
        rng.shuffle(cards)
        deal = tuple(set_of(cards[seat :: rules.players]) for seat in rules.seating.seats)
        if not why_misdealt(rules, deal):
            return deal


def needed_cards(rules: Rules) -> dict[str, CardSet]:
    """By the name of each misdeal in force, the cards of which every hand must have one."""
    cards = {"no_spades": rules.deck.trumps, "no_faces": FACES & rules.deck.cards}
    return {misdeal: cards[misdeal] for misdeal in rules.misdeal}


def why_misdealt(rules: Rules, deal: Sequence[CardSet]) -> Refusal | None:
    for misdeal, needed in needed_cards(rules).items():
        for seat, cards in enumerate(deal):
            if not cards & needed:
                return Refusal(f"misdeal_{misdeal}", seat=seat)
    return None
