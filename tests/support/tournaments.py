"""Making tournaments and playing them over HTTP."""

from tests.support.deals import simply
from tests.support.server import play_on, wait_for


def make(director, format="round_robin", names=(), game="spades", **options):
    """Its address. With `names` it is played with real cards."""
    body = {"game": game, "title": "Friday", "format": format, "cards": "real" if names else "online"}
    path = f"/api/tournaments/{director.post('/api/tournaments', **body | options)['id']}"
    for name in names:
        director.post(f"{path}/entries", name=name)
    return path


def start_online(director, people, format, size=2, **options):
    """With these people entered, `size` to an entry. A game of Spades has one hand."""
    rules = {"max_hands": 1} if options.get("game", "spades") == "spades" else {}
    path = make(director, format, **{"rules": rules} | options)
    for first in range(0, len(people), size):
        director.post(f"{path}/entries", players=[person.name for person in people[first : first + size]])
    director.post(f"{path}/start")
    return path


def undecided(reader, path):
    return [match for match in reader.get(path)["matches"] if not match["decided"]]


def decide(director, path, match, **result):
    director.post(f"{path}/matches/{match['id']}/result", **result)


def players_of(match, people, page):
    names = {name for entry in page["entries"] if entry["id"] in match["entries"] for name in entry["people"]}
    return [person for person in people if person.name in names]


def arrive(path, match, people):
    """Those of the people who are in the match come to its table."""
    seated = players_of(match, people, people[0].get(path))
    for person in seated:
        person.look(match["table"])
    return seated


def play(path, match, people, choose=simply):
    """Gives the match once its result is in."""
    play_on(match["table"], arrive(path, match, people), choose)
    return once(people[0], path, match, "decided")


def once(reader, path, match, key):
    def found():
        return next(each for each in reader.get(path)["matches"] if each["id"] == match["id"])

    return wait_for(lambda: (now := found())[key] and now)
