import re

from starlette.routing import WebSocketRoute

from tests.support.routes import hall_app
from tests.support.server import Client, Server


def test_every_route_has_a_rate_limit(tmp_path):
    sockets = [route for route in hall_app().routes if isinstance(route, WebSocketRoute)]
    lines = [
        (method, route.path)
        for route in hall_app().routes
        if route not in sockets
        for method in route.methods
    ]
    assert len(lines) > 100 and [route.path for route in sockets] == ["/api/tables/{table_id}/socket"]
    with Server(tmp_path, limits={"requests_per_10s": 2, "files_per_10s": 2}) as server:
        ann, unlimited = Client(server), []
        for method, path in [*lines, ("GET", "/any/page"), ("GET", "/api/no/such/route")]:
            tries = (ann.request(method, re.sub("{.*?}", "1", path), json={}) for _ in range(6))
            if not any(reply.status_code == 429 for reply in tries):
                unlimited.append((method, path))
        assert unlimited == []
        assert any(first_word(ann) == "too_fast" for _ in range(6))


def first_word(caller):
    with caller.socket("1") as socket:
        return socket.receive()["error"]
