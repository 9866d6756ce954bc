"""What is claimed of a choice's stake or cost, of equal choices, and of the plan."""

from tests.support.claims.said import claims, require


@claims("contract", "contract_last")
def _contract(said, at):
    require(said.code == "contract" or at.is_last_set(at.seat), "a set would put them out")
    require(at.needs(at.seat) > 0, "tricks are needed")
    said.both(at.made(at.seat), "more")


@claims("set", "set_last", "rival_set")
def _set(said, at):
    seat = said.values.get("seat", at.opponents[0])
    require(
        seat in at.opponents and at.needs(seat) > 0 and at.partners == (said.code != "rival_set"),
        "their need",
    )
    require(said.code != "set_last" or at.is_last_set(seat), "a set would put them out")
    said.both(at.made(seat), "less")


@claims("own_nil", "partner_nil", "rival_nil")
def _nil(said, at):
    nil = {"own_nil": at.seat, "partner_nil": at.partner}.get(said.code, said.values.get("seat"))
    require(nil in at.live_nils and (nil in at.opponents) == (said.code == "rival_nil"), "a live nil")
    said.both(at.takes_none(nil), "less" if nil in at.opponents else "more")


@claims("bag", "feed_bags")
def _bags(said, at):
    bags = at.bags(at.own_side if said.code == "bag" else at.opponents)
    more = (said.rate(said.card, bags) - said.rate(said.best, bags)) * (1 if said.code == "bag" else -1)
    require(
        at.bag_worth < 0 < said["bags"] and abs(said["bags"] - more) <= 0.101, f"bags differ by {more:.2f}"
    )


@claims("tricks")
def _tricks(said, at):
    require(at.bids_itself or at.bag_worth > 0, "every trick scores")
    said.both(at.tricks_by(at.own_side), "more", said.mean)


@claims("chances")
def _chances(said, at):
    shown = [round(100 * option["win"], 1) for option in (said.worse_option, said.best_option)]
    require([said["worse"], said["better"]] == shown and shown[0] < shown[1], "as in the table")


@claims("points")
def _points(said, at):
    gap = said.best_option["points"] - said.worse_option["points"]
    require(gap > 0 and abs(said["points"] - gap) < 1e-6, "as in the table")
    require(abs(said.best_option["win"] - 0.5) > 0.35, "all but decided")


# Equal choices, and the plan


@claims("last_card", "must_follow", "one_legal")
def _forced(said, at):
    require(at.legal == said.cards("card"), "the one legal card")
    if said.code == "last_card":
        require(at.hand == at.legal, "the last card")
    if said.code == "must_follow":
        require(said.suit == at.led and at.held_in(at.led) == at.legal, "the only one of the suit led")


@claims("touching")
def _touching(said, at):
    require(len(at.legal) > 1 and at.touch(at.legal), "equals")


@claims("any_card", "either")
def _as_good(said, at):
    good = {card for option in said.options if option["as_good"] for card in option["equals"]}
    require(good == set(at.legal if said.code == "any_card" else said.cards("cards")), "those as good")


@claims("close", "narrowly")
def _close(said, at):
    require(not said.options[1]["worse"], "the next is not shown to be worse")


@claims("no_one_reason")
def _no_one_reason(said, at):
    require(said.options[1]["reason"]["code"] in ("chances", "points"), "the next is worse, with no cause")


@claims("plan_nil", "plan_cover", "plan_break")
def _nil_plan(said, at):
    nil = {"plan_nil": at.seat, "plan_cover": at.partner}.get(said.code, said.values.get("seat"))
    require(nil in at.live_nils and (nil in at.opponents) == (said.code == "plan_break"), "a live nil")
    require(said.rate(said.best, at.takes_none(nil)) != (nil in at.opponents), "it can be done")


@claims("plan_make", "plan_set", "plan_set_one")
def _contract_plan(said, at):
    seat = at.seat if said.code == "plan_make" else said.values.get("seat", at.opponents[0])
    require(0 < said["needs"] == at.needs(seat) <= said["left"] == at.tricks_left, "the tricks needed")
    require(seat == at.seat or said.rate(said.best, at.made(seat)) < 1, "it can be done")


@claims("plan_shed", "plan_feed")
def _bag_plan(said, at):
    needs = at.needs(at.seat)
    require(needs <= 0 if said.code == "plan_shed" else needs > at.tricks_left, "the contract is settled")
    require(at.bag_worth < 0 and not at.bids_itself, "bags cost")


@claims("plan_tricks")
def _tricks_plan(said, at):
    require(at.bids_itself or (at.bag_worth > 0 and at.needs(at.seat) <= 0), "every trick scores")
