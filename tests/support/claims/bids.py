"""What is claimed of bids."""

from tests.support.claims.said import claims, require


def _likeliest(said, at, name, move):
    """A suit's tricks are put down to its top cards. No card that is left out is likelier than one named."""
    named = said.cards(name)
    require(named and set(named) <= set(at.hand), "the cards are held")

    def takes_one(card):
        held = at.held_in(at.suit(card))[::-1]
        return lambda p: sum(t.winner == at.seat and t.card in held for t in p.tricks) > held.index(card)

    chance = {card: said.rate(move, takes_one(card)) for card in at.hand}
    require(
        all(other in named for card in named for other in at.hand if at.above(other, card)), "higher ones"
    )
    least = min(chance[card] for card in named)
    require(all(chance[card] <= least for card in at.hand if card not in named), "the likeliest winners")


@claims("nil_top_trumps")
def _nil_top_trumps(said, at):
    require(at.is_nil(said.card) and all(map(at.is_top_trump, said.cards("cards"))), "nothing beats them")
    require(said["cards"] and said.rate(said.card, at.takes_none(at.seat)) == 0, "sure to fail")


@claims("nil_dangers")
def _nil_dangers(said, at):
    require(at.is_nil(said.card), "a nil")
    said.percent("chance", said.card, at.takes_none(at.seat))
    _likeliest(said, at, "cards", said.card)


@claims("nil_long_trumps")
def _nil_long_trumps(said, at):
    require(at.is_nil(said.card) and said["length"] == len(at.held_in("S")) > 3, "a nil with many spades")
    said.percent("chance", said.card, at.takes_none(at.seat))
    by_spades = said.rate(
        said.card, lambda p: any(t.winner == at.seat and t.card in at.held_in("S") for t in p.tricks)
    )
    require(by_spades > 0.49 * (1 - said["chance"] / 100), "they break it")


@claims("nil_safe", "nil_with_pass")
def _nil_safe(said, at):
    require(at.is_nil(said.best), "a nil")
    said.percent("chance", said.best, at.takes_none(at.seat))
    if said.code == "nil_safe":
        _likeliest(said, at, "card", said.best)
    else:
        [card] = said.cards("card")
        kept = said.rate(said.best, lambda p: any(t.cards[at.seat] == card for t in p.tricks))
        require(at.rules.get("nil_exchange") and card in at.hand and kept < 0.5, "it is passed")


@claims("nil_clean")
def _nil_clean(said, at):
    require(at.is_nil(said.best) and said.cards("card")[0] in at.hand, "a nil, and a card that is held")
    said.percent("chance", said.best, at.takes_none(at.seat))
    require(all(said.rate(said.best, at.wins(card)) < 0.1 for card in at.hand), "one time in ten")


@claims("count", "bid_low", "bid_high", "bid_spare", "bid_risky")
def _counted_bid(said, at):
    # The total is the sum of three rounded parts.
    said.mean("tricks", said.best, at.tricks_by([at.seat]), slack=0.151)
    if said.code in ("bid_high", "bid_risky"):
        require(said.card > said.best, "it is higher")
        said.both(at.made(at.seat), "more")
    else:
        require(said.code == "count" or said.card < said.best, "it is lower")
        said.percent("chance", said.best, at.made(at.seat))
    if said.code != "count":
        is_nearer = abs(said["tricks"] - said.card) < abs(said["tricks"] - said.best)
        require(is_nearer == (said.code in ("bid_spare", "bid_risky")), "which bid the count is nearer")
    if "cards" in said.values:
        _likeliest(said, at, "cards", said.best)


@claims("bid_to_win", "bid_to_survive")
def _game_at_stake(said, at):
    scores, side = list(at.scores), at.side_of(at.seat)
    require((said["ours"], said["theirs"]) == (scores.pop(side), max(scores)), "the score")
    if said.code == "bid_to_win":
        said.both(lambda p: at.winner(p) == side, "more")
    else:
        said.both(lambda p: at.winner(p) not in (None, side), "less")


@claims("bid_to_stay_in")
def _last_set(said, at):
    require(at.is_last_set(at.seat), "a set would put them out")
    said.both(at.made(at.seat), "more")


@claims("blind_nil", "blind_bid")
def _blind(said, at):
    move = True if said.code == "blind_nil" else said["contract"]
    require(move in (said.card, said.best), "one of the two")
    said.percent("chance", move, at.bid_made(move))
