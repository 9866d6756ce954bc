"""A designer's playtests as the rows of a spreadsheet, one for each person's game."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json

HEADINGS = (
    *("version", "name", "game", "ended", "source", "people", "bots", "minutes", "assisted"),
    *("role", "score", "busts", "stops", "boxes", "fun", "comment"),
)


def rows(versions: Sequence[Json]) -> Iterator[Sequence[object]]:
    """A remark has a row of its own, so that it cannot be traced to a seat."""
    yield HEADINGS
    for number, version in enumerate(versions, 1):
        rules = read_ruleset(version["rules"])
        for count, game in enumerate(version["games"], 1):
            ended = datetime.fromtimestamp(game["at"], UTC).replace(tzinfo=None, microsecond=0)
            source = "paper" if game["on_paper"] else "online"
            head = (
                number,
                rules.name,
                count,
                ended,
                source,
                len(game["sheets"]),
                game["bots"],
                game["minutes"],
                game["assisted"],
            )
            for sheet in game["sheets"]:
                boxes = " ".join(
                    f"{track}:{n}" for track, n in rules.by_track(sheet.get("boxes", rules.blank)).items()
                )
                stops = " ".join(map(str, sheet.get("stops", ())))
                yield *head, sheet["role"], sheet["score"], sheet.get("busts"), stops, boxes, None, None
            for remark in game["remarks"]:
                yield *head, *[None] * 5, remark["fun"], remark["comment"]
