"""What is claimed of winning and losing tricks."""

from tests.support.claims.said import claims, require

# Leads


@claims("into_void", "high_into_void")
def _into_void(said, at):
    who = said["seat"]
    require(at.on_lead and who in at.opponents and at.suit(said.card) == said.suit, "a lead of that suit")
    require(said.suit in at.voids[who], "the void has been shown")
    require(not any(at.suit(said.best) in at.voids[seat] for seat in at.opponents), "the best keeps clear")
    require(said.code == "into_void" or not at.higher_out(said.card), "the card is high")
    said.percent("chance", said.card, lambda p: p.now.winner == who and p.now.ruffed)
    require(said["chance"] >= 10, "worth fearing")


@claims("short_suit")
def _short_suit(said, at):
    require(at.on_lead and at.suit(said.card) == said.suit, "a lead of that suit")
    require(said["out"] == len(at.out_in(said.suit)) <= 5, "how many are out")
    said.both(lambda p: p.now.winner in at.opponents and p.now.ruffed, "less")


@claims("to_ruff")
def _to_ruff(said, at):
    require(at.on_lead and at.suit(said.best) == said.suit != at.suit(said.card), "the suits led")
    require(said.suit in at.voids[at.partner], "the partner's void has been shown")
    require(at.higher_out(said.best), "the card could not win by itself")
    said.percent("chance", said.best, lambda p: p.now.winner == at.partner and p.now.ruffed)


@claims("cash")
def _cash(said, at):
    require(at.on_lead and at.suit(said.best) == said.suit and not at.higher_out(said.best), "it is high")
    said.both(at.wins(said.best), "more")


@claims("draw_trumps")
def _draw_trumps(said, at):
    require(at.on_lead and at.suit(said.best) == "S" != at.suit(said.card), "only the best is a trump")
    require(0 < said["out"] == len(at.out_in("S")), "how many are out")
    said.both(at.ruffs_by(at.opponents), "less", said.mean)


@claims("spends_trump")
def _spends_trump(said, at):
    require(at.on_lead and at.suit(said.card) == "S" != at.suit(said.best), "only the worse is a trump")
    said.both(at.ruffs_by([at.seat]), "more", said.mean)


# Winning a trick, and keeping a card for a later one


@claims("ruff")
def _ruff(said, at):
    require(said.suit == at.led and not at.held_in(at.led), "out of the suit led")
    require(at.suit(said.best) == "S" != at.suit(said.card) and at.beats(said.best), "a ruff and a discard")
    said.both(at.taken_now_by(at.own_side), "more")


@claims("beat")
def _beat(said, at):
    said.names_the_top_card()
    require(at.beats(said.best) and not at.beats(said.card), "only the best beats it")
    said.both(at.taken_now_by(at.own_side), "more")


def _takes_a_later_trick(said, at):
    said.percent("later", said.best, at.wins(said.card))
    require(said["later"] > 0, "worth keeping")


@claims("throws_winner")
def _throws_winner(said, at):
    said.names_the_top_card()
    require(not at.beats(said.card), "it cannot win")
    _takes_a_later_trick(said, at)


@claims("overtakes")
def _overtakes(said, at):
    said.names_the_top_card()
    require(at.top_seat == at.partner and at.beats(said.card) and not at.beats(said.best), "over the partner")
    said.percent("chance", said.best, at.taken_now_by(at.own_side))
    require(said["chance"] > 50, "it can be left")
    _takes_a_later_trick(said, at)


@claims("cheaper")
def _cheaper(said, at):
    require(at.above(said.card, said.best), "the best is lower")
    said.percent("chance", said.best, at.taken_now_by([at.seat]))
    require(said["chance"] > 50, "it is enough")
    _takes_a_later_trick(said, at)


@claims("trump_keeps")
def _trump_keeps(said, at):
    require(not at.on_lead and not at.held_in(at.led), "out of the suit led")
    require(at.suit(said.card) == "S" != at.suit(said.best), "a trump and a discard")
    _takes_a_later_trick(said, at)


def _still_out_above(said, at, card):
    require(set(said.cards("higher")) <= set(at.higher_out(card)) and said["higher"], "higher cards are out")


@claims("too_low")
def _too_low(said, at):
    _still_out_above(said, at, said.card)
    require(all(at.above(said.best, card) for card in said.cards("higher")), "the best is above them")
    said.both(at.taken_now_by(at.own_side), "more")


@claims("too_soon")
def _too_soon(said, at):
    _still_out_above(said, at, said.card)
    said.both(at.wins(said.card), "more")


@claims("leads_away", "unguards")
def _unguards(said, at):
    [honour] = said.cards("honour")
    require(honour in at.hand and at.above(honour, said.card), "a higher card of the same suit")
    require(at.on_lead == (said.code == "leads_away") and at.suit(said.best) != at.suit(honour), "its suit")
    _still_out_above(said, at, honour)
    said.both(at.wins(honour), "more")


@claims("makes_void", "shortens")
def _shortens(said, at):
    require(at.suit(said.best) == said.suit != at.suit(said.card), "the suits")
    require(len(at.held_in(said.suit)) == (1 if said.code == "makes_void" else 2), "what is left")
    said.both(
        lambda p: any(t.winner == at.seat and t.ruffed and t.led == said.suit for t in p.tricks), "more"
    )


@claims("by_card")
def _by_card(said, at):
    [other] = said.cards("other")
    require(other in at.hand, "it is held")
    said.both(at.wins(other), "either")


# Losing tricks


@claims("takes_bag", "can_wait")
def _takes_bag(said, at):
    if said.code == "takes_bag":
        require(at.needs(at.seat) <= 0, "the contract is made")
    else:
        require(0 < said["needs"] == at.needs(at.seat) < said["left"] == at.tricks_left, "the tricks needed")
        require(said.rate(said.best, at.made(at.seat)) >= 0.8, "this one can be spared")
    said.both(at.taken_now_by(at.own_side), "less")


@claims("takes_now")
def _takes_now(said, at):
    said.both(at.taken_now_by(at.own_side), "less")


@claims("keep_low")
def _keep_low(said, at):
    require(at.held_in(said.suit)[0] == said.card != at.held_in(said.suit)[-1], "the lowest of several")
    require(at.higher_out(said.card), "there is a card to duck under")
    said.both(
        lambda p: sum(t.winner in at.own_side and t.led == said.suit for t in p.tricks), "less", said.mean
    )


@claims("shed_under")
def _shed_under(said, at):
    said.names_the_top_card()
    require(not at.beats(said.best), "it cannot win")
    said.percent("later", said.card, at.wins(said.best))
    require(said["later"] > 0, "worth shedding")


@claims("shed_now")
def _shed_now(said, at):
    said.both(at.wins(said.best), "less")


@claims("win_high")
def _win_high(said, at):
    require(at.above(said.best, said.card), "the best is higher")
    said.percent("chance", said.card, at.taken_now_by([at.seat]))
    said.percent("worse", said.card, at.wins(said.best))
    said.percent("better", said.best, at.wins(said.card))
    require(said["chance"] > 50 and said["better"] < said["worse"], "way")
