"""A feature is one folder: a hall works without it, and nothing else knows of it."""

import json
import re
from pathlib import Path

import cardhall
from tests.support.burst import stop_and_save
from tests.support.server import PASSWORD, Server, play_on, refused

SOURCE = Path(cardhall.__file__).parent


def test_a_hall_without_the_ladder_serves_both_games(tmp_path):
    with Server(tmp_path, without=["Ladder"]) as server:
        ann = server.account()
        assert play_on(ann.table(rules={"max_hands": 1}), [ann])["result"]
        assert play_on(ann.table(["me", "bold"], "burst"), [ann], stop_and_save)["result"]
        assert ann.get("/api/me/profile")["played"] == 2
        for path in ("/api/hall", "/api/me", "/api/me/profile", "/api/me/export"):
            assert not re.search('ladder|"solo"', ann.request("GET", path).text), path
        with refused(404, "no_such_route"):
            ann.get("/api/ladder/spades")
        assert server.http.get(f"{server.static}/features/ladder/web/index.js").status_code == 404
        ann.post("/api/me/delete", password=PASSWORD)


def test_no_other_file_knows_of_the_ladder():
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".js", ".css", ".html", ".json")]
    naming = {
        path.relative_to(SOURCE).as_posix()
        for path in files
        if re.search(r"ladder|solo_|래더", path.read_text("utf-8"), re.IGNORECASE)
    }
    outside = {path for path in naming if not path.startswith(("features/ladder/", "store/migrations/"))}
    assert outside == {"app.py"}


def test_no_script_uses_another_features_modules_or_words():
    def owner(path):
        parts = path.relative_to(SOURCE).parts
        return parts[1] if parts[0] == "features" else None

    catalogues = SOURCE.glob("features/*/i18n/en/*.json")
    words = {key: owner(path) for path in catalogues for key in json.loads(path.read_bytes())}
    assert words
    for script in SOURCE.rglob("*.js"):
        texts = re.findall(r'"([^"\s]+)"', script.read_text("utf-8"))
        modules = {
            owner((script.parent / text).resolve()) for text in texts if re.match(r"\./|\.\./.*\w\.\w", text)
        }
        assert modules | {words.get(text) for text in texts} <= {None, owner(script)}, script
