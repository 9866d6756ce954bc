"""Simple play that needs no solving, so that a table never waits for a large ruleset."""

from cardhall.burst.rules.game import PEEK, Game, Move


def fallback_move(game: Game, seat: int) -> Move:
    if game.phase == "role":
        return game.roles_left[0].id
    if game.phase == "insure":
        return game.points_for(seat, game.total_for(seat, game.flips[:-1])) >= game.rows[seat].points
    if game.may_peek(seat) and 0 < game.bust_chance(seat) < 1:
        return PEEK
    return _one_more_pays(game, seat) if game.phase == "go" else _best_rate_first(game, seat)


def _one_more_pays(game: Game, seat: int) -> bool:
    limit, bust_points = game.amount("limit", seat), game.amount("bust", seat)
    totals = [game.total_for(seat, (*game.flips, card)) for card in game.could_come(seat)]
    points = [game.points_for(seat, total) if total <= limit else bust_points for total in totals]
    is_free = max(totals) <= limit and min(totals) > game.total_for(seat)
    return is_free or sum(points) > game.points_for(seat, game.total_for(seat)) * len(points)


def _best_rate_first(game: Game, seat: int) -> dict[str, int]:
    """Buys by gain for each point, with score boxes last early in the game and first later."""
    tracks, ticks, points = game.rules.tracks, list(game.ticks[seat]), game.rows[seat].points
    building = game.round * 3 <= game.rules.rounds
    while True:
        offers = [
            ((track.effect == "score") != building, box.gain / box.cost, index, box.cost)
            for index, track in enumerate(tracks)
            for box in track.boxes[ticks[index] : ticks[index] + 1]
            if box.cost <= points
        ]
        if not offers:
            return game.rules.by_track(
                now - before for now, before in zip(ticks, game.ticks[seat], strict=True)
            )
        *_, index, cost = max(offers)
        ticks[index] += 1
        points -= cost
