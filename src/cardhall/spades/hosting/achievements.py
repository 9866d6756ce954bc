"""What a seat's play in a finished game of Spades deserves."""

from cardhall.spades.rules import Game, Hand, Sheet

NAMES = (
    "first_nil",
    "blind_nil",
    "double_nil",
    "nil_cover",
    "nil_breaker",
    "big_contract",
    "all_thirteen",
    "clean_game",
    "comeback",
)
BIG_CONTRACT = 10
CLEAN_HANDS = 5
COMEBACK = 200


def earned(game: Game, seat: int) -> frozenset[str]:
    side = game.rules.seating.side_of(seat)
    ours = [sheet.sides[side] for sheet in game.sheets]
    won = game.winner == side
    never_set = all(team.made and not team.penalty_points for team in ours)
    deeds = {
        "clean_game": won and never_set and len(ours) >= CLEAN_HANDS,
        "comeback": won and any(sheet.after.behind(side) >= COMEBACK for sheet in game.sheets),
    }
    hands = zip(game.hands, game.sheets, strict=False)
    in_hands = (name for hand, sheet in hands for name in _in_one_hand(hand, sheet, seat))
    return frozenset([*(name for name, done in deeds.items() if done), *in_hands])


def _in_one_hand(hand: Hand, sheet: Sheet, seat: int) -> list[str]:
    rules, seating = hand.rules, hand.rules.seating
    ours, partner = sheet.sides[seating.side_of(seat)], seating.partner(seat)
    made = {nil.seat: nil for nil in ours.nils if nil.made}
    opponents = seating.opponents(seat)
    was_bid = not rules.bids_itself(hand.standing.hand_number)
    deeds = {
        "first_nil": seat in made,
        "blind_nil": seat in made and made[seat].blind,
        "double_nil": seat in made and partner in made,
        "nil_cover": partner in made and ours.contract > 0 and ours.made,
        "nil_breaker": any(rules.is_nil(hand.bids[other]) and hand.taken[other] for other in opponents),
        "big_contract": was_bid and ours.contract >= BIG_CONTRACT and ours.made,
        "all_thirteen": not any(hand.taken[other] for other in opponents),
    }
    return [name for name, done in deeds.items() if done]
