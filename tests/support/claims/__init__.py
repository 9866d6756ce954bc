"""Checks what each of the coach's sentences claims, apart from the code that chooses it.

Nothing here imports the coach or the rules. A case is a bot's request, what the coach said, and the playouts
that it said it from, as plain lists of card names. Every fact and figure is worked out again by counting.
"""

from collections import Counter
from statistics import fmean

from tests.support.claims import bids, nils, stakes, tricks  # noqa: F401  (each registers its checks)
from tests.support.claims.position import Position, cards_named
from tests.support.claims.said import CHECKS, FalseClaim, Said, require

PARTS = ("sure", "likely", "ruffs", "length")


def check_sentence(at, sentence, worse, best, options):
    said = Said(at, sentence, worse, best, options)
    values = said.values
    if "who" in values:
        require(values["who"] == "NESW"[values["seat"]], "who")
    if at.ask == "play" and "best" in values:
        require((said.cards("card"), said.cards("best")) == ([said.card], [said.best]), "the cards compared")
    if at.ask == "bid":
        require(
            values.get("bid", said.card) == said.card and values.get("best", said.best) == said.best, "bids"
        )
    CHECKS[said.code](said, at)


def faults(request, advice, playouts):
    """Of a hint or a verdict: each false claim, as text, and how many sentences of each code were checked."""
    at, found, checked = Position(request, playouts), [], Counter()
    options = advice["options"]
    best = options[0]

    def attempt(name, check, *arguments):
        try:
            check(*arguments)
        except FalseClaim as claim:
            return f"{name}: {claim}"

    def reason_faults(reason, rivals):
        """A hint's reason may speak of any of the worse choices, but all of it of the same one."""
        sentences = [reason, *filter(None, [reason.get("also")])]
        checked.update(sentence["code"] for sentence in sentences)
        tries = [
            [attempt(str(one), check_sentence, at, one, rival, best, options) for one in sentences]
            for rival in rivals
        ]
        return min(([fault for fault in faults if fault] for faults in tries), key=len)

    worse = [option for option in options if option["worse"]]
    for option in worse:
        found += reason_faults(option["reason"], [option])
    if advice.get("why"):
        found += reason_faults(advice["why"], worse or [None])
    found += filter(None, [attempt("the table", _table, at, advice), attempt("count", _count, at, advice)])
    return found, checked


def _table(at, advice):
    best, *others = options = advice["options"]
    require(advice["best"] == best["move"] and not best["worse"], "the best comes first")
    require(
        all(bool(option["reason"]) == option["worse"] for option in options), "a reason for each worse one"
    )
    for option in others:
        if advice["by_points"]:
            require(option["win"] - best["win"] <= 0.011, "a better chance is ranked lower")
            require(option["points"] <= best["points"] or option["win"] < best["win"], "more points")
        else:
            require(option["win"] <= best["win"], "a better chance is ranked lower")
    for option in options:
        require(not (option["as_good"] and option["worse"]), "both as good and worse")
        require(not option["as_good"] or best["win"] - option["win"] < 0.01, "as good, and yet behind")
    require(not advice["by_points"] or abs(best["win"] - 0.5) > 0.35, "all but decided")
    for option in options:
        if at.ask == "play":
            require(at.touch(option["equals"]) and set(option["equals"]) <= set(at.legal), "equals")
        if option["makes"] is not None:
            made = fmean(map(at.bid_made(option["move"]), at.playouts(option["move"])))
            require(abs(option["makes"] - made) <= 0.0051, "makes")
    if "mistake" in advice:
        [played] = [option for option in options if option["move"] == advice["move"]]
        require(abs(advice["win_loss"] - max(best["win"] - played["win"], 0)) < 1e-6, "win_loss")
        require(abs(advice["loss"] - best["points"] + played["points"]) < 1e-6, "loss")
        require(advice["reason"] == (played["reason"] if advice["mistake"] else None), "its reason")
        require(not advice["mistake"] or (played["worse"] and advice["cost"] > 0), "a mistake costs")


def _count(at, advice):
    if not (count := advice["count"]):
        return
    sure, high = cards_named(count["sure_cards"]), cards_named(count["high_cards"])
    require(set(sure + high) <= set(at.hand) and not set(sure) & set(high), "its cards are held")
    require(len(sure) == count["sure"] and all(map(at.is_top_trump, sure)), "sure tricks")
    kinds, playouts = Counter(), at.playouts(advice["best"])
    for trick in (trick for playout in playouts for trick in playout.tricks if trick.winner == at.seat):
        low = "ruffs" if trick.ruffed else "length"
        kinds["sure" if trick.card in sure else "likely" if trick.card in high else low] += 1 / len(playouts)
    require(all(abs(count[kind] - kinds[kind]) <= 0.051 for kind in PARTS), "its parts")
    require(abs(count["tricks"] - sum(count[kind] for kind in PARTS)) < 1e-6, "its parts add up")
    said = advice.get("why") or {"values": count}
    require(
        all(said["values"].get(part, count[part]) == count[part] for part in (*PARTS, "tricks")),
        "the hint's count",
    )
