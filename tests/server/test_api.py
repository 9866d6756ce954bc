"""One typed API: every route declares its reply, and the public ones are described."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import get_args, get_origin

import pytest
from typing_extensions import is_typeddict

from cardhall.api.routes import File
from tests.support.routes import hall_app

ENDPOINTS = hall_app().state.endpoints


def is_typed(reply):
    origin = get_origin(reply) or reply
    if origin is File:
        (content,) = get_args(reply)
        return bytes in (content, *get_args(content)) or is_typed(content)
    if origin is Mapping:
        return hasattr(get_args(reply)[1], "__annotations__")
    return reply is None or is_typeddict(origin)


@pytest.mark.parametrize("untyped", [dict, dict[str, object], Mapping[str, object], File[dict], object])
def test_an_untyped_reply_is_known_as_such(untyped):
    assert not is_typed(untyped)


def test_no_route_returns_an_untyped_dict():
    assert [each.route.path for each in ENDPOINTS if not is_typed(each.reply)] == []


def test_no_route_is_mounted_beside_the_typed_api():
    others = {route.path for route in hall_app().routes} - {each.route.path for each in ENDPOINTS}
    assert others == {"/healthz", "/metrics", "/api/openapi.json", "/api/tables/{table_id}/socket"}


def test_openapi_describes_the_routes_that_the_docs_promise_and_no_others(server):
    def unnamed(path):
        return re.sub(r"{\w+}|\b[A-Z]{2,}\b", "*", path)

    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    promised = {
        (method.lower(), unnamed(path)) for method, path in re.findall(r"\| `(\w+) (/api/[^`?]+)", page)
    }
    document = server.http.get("/api/openapi.json").json()
    paths, schemas = document["paths"], document["components"]["schemas"]
    assert {(method, unnamed(path)) for path in paths for method in paths[path]} == promised

    def schema_of(part):
        return schemas[part["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]]

    move = paths["/api/tables/{table_id}/moves"]["post"]
    assert schema_of(move["requestBody"])["required"] == ["turn", "id", "move"]
    assert list(schema_of(move["responses"]["200"])["properties"]) == ["seq"]
    assert list(schema_of(move["responses"]["default"])["properties"]) == ["error", "message"]
    assert move["security"] and "security" not in paths["/api/guests"]["post"]
