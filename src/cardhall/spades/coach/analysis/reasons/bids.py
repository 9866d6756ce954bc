"""A hand's count, and why one bid is better than another."""

from collections.abc import Iterator
from operator import methodcaller

from cardhall.cards import SPADES, SUITS, Card
from cardhall.spades.coach.analysis.knowledge import Knowledge, written
from cardhall.spades.coach.analysis.outcomes import Outcomes, average, percent
from cardhall.spades.coach.analysis.reasons.comparison import LESS, LIKELY, MORE, MOST, Comparison
from cardhall.spades.coach.analysis.reasons.stakes import MIN_STAKE_CHANCE
from cardhall.spades.coach.analysis.wire import Count, Reason, Values
from cardhall.spades.engine import Array
from cardhall.spades.rules import Ask, Move, View

HIGH_CARDS = 4
"""How many of a suit's top cards are high cards. Trumps above the ace are high as well."""

CARDS_NAMED = 4
WORTH_NAMING = 0.5
"""A card is named if it takes a trick at least this share as often as the likeliest one."""

SOUND_NIL = 75
"""In percent. A nil that is made less often is first blamed on its cards, and otherwise on the score."""

SLIGHT_RISK = 10
"""In percent: `nil_clean` says that no card takes a trick this often."""

AGAINST_THE_COUNT = ("bid_risky", "bid_spare")
"""Reasons against a bid that is nearer to the hand's count than the best one is."""

GAME_SHIFT = 0.1
"""The least change in the chance of the game ending now that explains a bid."""


def is_nil(view: View, move: Move) -> bool:
    return move == 1 if view.ask is Ask.BLIND else view.rules.is_nil(move)


def makes(view: View, move: Move, after: Outcomes) -> Array:
    """Whether a bid comes off: the nil, or else the side's contract."""
    return after.takes_none(view.seat) if is_nil(view, move) else after.made(view.side)


def count_hand(known: Knowledge, after: Outcomes) -> Count:
    """Each trick that the seat takes goes under one heading, so that they add up."""
    deck, view = known.deck, known.view
    # A card that may yet be passed to a nil partner is not sure to be in the hand.
    sure = [card for card in known.top_trumps if after.wins(card).all()]
    promoted = deck.promoted.bit_count()
    high = [
        card
        for card in deck.sorted(view.hand)[::-1]
        if card not in sure and deck.above[card].bit_count() < HIGH_CARDS + promoted * known.is_trump(card)
    ]
    with_low_cards = (after.winners == view.seat) & ~after.won_with([*sure, *high])
    likely = average(after.won_with(high).sum(axis=1))
    ruffs = average((with_low_cards & after.ruffed).sum(axis=1))
    length = average((with_low_cards & ~after.ruffed).sum(axis=1))
    return Count(
        tricks=round(len(sure) + likely + ruffs + length, 1),
        sure=len(sure),
        likely=likely,
        ruffs=ruffs,
        length=length,
        sure_cards=written(*sure),
        high_cards=written(*high),
    )


def likeliest_winners(known: Knowledge, after: Outcomes) -> list[Card]:
    """A suit's tricks are put down to its cards from the top, since a high card often sets up a lower one."""
    chances: dict[Card, float] = {}
    for suit in range(len(SUITS)):
        held = known.held_in(suit)[::-1]
        tricks = after.won_with(held).sum(axis=1)
        chances |= {card: float((tricks > place).mean()) for place, card in enumerate(held)}
    likeliest = sorted(chances, key=lambda card: (-chances[card], known.deck.above[card].bit_count()))
    return [card for card in likeliest if chances[card] >= WORTH_NAMING * chances[likeliest[0]]][:CARDS_NAMED]


def describe_bid(known: Knowledge, bid: Move, after: Outcomes) -> Reason:
    """The case for a bid, by itself."""
    chance = percent(makes(known.view, bid, after))
    if is_nil(known.view, bid):
        return _safe_nil(known, after, {})
    count = count_hand(known, after)
    parts: Values = {name: count[name] for name in ("tricks", "sure", "likely", "ruffs", "length")}
    return Reason(code="count", values=parts | {"best": bid, "chance": chance})


def for_bid(pair: Comparison) -> Iterator[Reason]:
    """The weightiest first. What follows a reason about the score is about the cards."""
    known, view = pair.known, pair.known.view
    bids: Values = {"bid": pair.move, "best": pair.best}
    if is_nil(view, pair.move) and percent(pair.worse.takes_none(view.seat)) < SOUND_NIL:
        yield _risky_nil(known, pair.worse, bids)
    yield from game_at_stake(pair)
    if is_nil(view, pair.move):
        yield _risky_nil(known, pair.worse, bids)
    elif is_nil(view, pair.best):
        yield _safe_nil(known, pair.better, bids)
    else:
        yield from _miscounted(pair, bids)


def _miscounted(pair: Comparison, bids: Values) -> Iterator[Reason]:
    known, made = pair.known, methodcaller("made", pair.known.view.side)
    tricks = count_hand(known, pair.better)["tricks"]
    is_the_count = abs(tricks - pair.move) < abs(tricks - pair.best)
    values = bids | {"tricks": tricks}
    if not is_the_count:
        values["cards"] = written(*likeliest_winners(known, pair.better))
    if pair.move < pair.best:
        code = "bid_spare" if is_the_count else "bid_low"
        yield Reason(code=code, values=values | {"chance": percent(made(pair.better))})
    elif shift := pair.chance(made, MORE, MIN_STAKE_CHANCE):
        yield Reason(code="bid_risky" if is_the_count else "bid_high", values=values | shift.figures)


def game_at_stake(pair: Comparison) -> Iterator[Reason]:
    view = pair.known.view
    is_last = view.standing.sets_left(view.rules, view.side) == 1
    if is_last and (safer := pair.chance(methodcaller("made", view.side), MORE, MIN_STAKE_CHANCE)):
        yield Reason(code="bid_to_stay_in", values={"bid": pair.move, "best": pair.best, **safer.figures})
        return
    scores = {side: score for side, score in enumerate(view.standing.scores) if side != view.side}
    values: Values = {"ours": view.standing.scores[view.side], "theirs": max(scores.values())}
    values |= {"bid": pair.move, "best": pair.best}
    won = pair.chance(methodcaller("game_won_by", [view.side]), MORE, GAME_SHIFT)
    lost = pair.chance(methodcaller("game_won_by", scores), LESS, GAME_SHIFT)
    found = [(shift, code) for shift, code in ((won, "bid_to_win"), (lost, "bid_to_survive")) if shift]
    if found:
        shift, code = max(found, key=lambda entry: entry[0].size)
        yield Reason(code=code, values=values | shift.figures)


def for_blind_choice(pair: Comparison) -> Iterator[Reason]:
    """How often the blind bid comes off: the one made, or else the one passed up."""
    move, after = (pair.move, pair.worse) if pair.move else (pair.best, pair.better)
    yield describe_blind_bid(pair.known.view, move, after)


def describe_blind_bid(view: View, move: Move, after: Outcomes) -> Reason:
    values: Values = {"chance": percent(makes(view, move, after))}
    if is_nil(view, move):
        return Reason(code="blind_nil", values=values)
    return Reason(code="blind_bid", values=values | {"contract": move})


def _risky_nil(known: Knowledge, after: Outcomes, bids: Values) -> Reason:
    sure = known.top_trumps[:CARDS_NAMED]
    rules = known.view.rules
    # A nil also exchanges cards when its partner's is blind.
    if sure and not (rules.nil_exchange or (rules.blind_nil and rules.blind_nil_exchange)):
        return Reason(code="nil_top_trumps", values=bids | {"cards": written(*sure)})
    chance, trumps = percent(after.takes_none(known.view.seat)), known.held_in(SPADES)
    is_long = len(trumps) * rules.players > known.deck.trumps.bit_count()
    if is_long and percent(after.won_with(trumps).sum(axis=1) > 0) > MOST * (100 - chance) > 0:
        return Reason(code="nil_long_trumps", values=bids | {"length": len(trumps), "chance": chance})
    values: Values = {"cards": written(*likeliest_winners(known, after)), "chance": chance}
    return Reason(code="nil_dangers", values=bids | values)


def _safe_nil(known: Knowledge, after: Outcomes, bids: Values) -> Reason:
    view = known.view
    values = bids | {"chance": percent(after.takes_none(view.seat))}
    if view.rules.nil_exchange:
        kept = after.lines.cards[:, :, view.seat]
        passed = {card: percent((kept != card).all(axis=1)) for card in known.deck.sorted(view.hand)[::-1]}
        card = max(passed, key=passed.__getitem__)
        if passed[card] >= LIKELY:
            return Reason(code="nil_with_pass", values=values | {"card": written(card)})
    if all(percent(after.won_with(group).sum(axis=1) > 0) < SLIGHT_RISK for group in known.groups):
        # Which card is the riskiest is then a matter of luck, so the one that looks it is named.
        card = max(known.deck.sorted(view.hand)[::-1], key=known.deck.rank.__getitem__)
        return Reason(code="nil_clean", values=values | {"card": written(card)})
    return Reason(code="nil_safe", values=values | {"card": written(likeliest_winners(known, after)[0])})
