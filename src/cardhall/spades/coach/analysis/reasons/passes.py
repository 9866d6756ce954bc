"""Why one pass is better than another."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.spades.coach.analysis.knowledge import written
from cardhall.spades.coach.analysis.reasons.comparison import LESS, Comparison
from cardhall.spades.coach.analysis.reasons.stakes import Aim, Stake
from cardhall.spades.coach.analysis.wire import Reason, Values


def for_pass(pair: Comparison, stake: Stake | None) -> Iterator[Reason]:
    deck = pair.known.deck
    given, kept = deck.sorted(pair.move & ~pair.best)[::-1], deck.sorted(pair.best & ~pair.move)[::-1]
    swap: Values = {"given": written(*given), "kept": written(*kept)}
    if stake and stake.aim in (Aim.PLAY_NIL, Aim.COVER_NIL):
        code, cards = ("pass_keeps", kept) if stake.aim is Aim.PLAY_NIL else ("pass_gives", given)
        for card in cards:
            if shift := pair.chance(methodcaller("wins", card, stake.seat), LESS):
                yield Reason(code=code, values=swap | {"card": written(card), "chance": shift.worse})
    yield Reason(code="pass_swap", values=swap)
