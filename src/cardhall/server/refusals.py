"""Turns whatever goes wrong with a request into a refusal's reply."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from cardhall.api.refusals import explain, status_of
from cardhall.i18n import LANGUAGES, Phrase, Refusal

# Pydantic's kinds of error, whole or by their first word, and the `request.` text for each.
_PROBLEMS = {
    "missing": "missing",
    "string_too_long": "too_long",
    "too_long": "too_long",
    "string_too_short": "too_short",
    "too_short": "too_short",
    "greater_than_equal": "at_least",
    "less_than_equal": "at_most",
    "literal_error": "one_of",
    "union_tag_invalid": "one_of",
    "string": "text",
    "int": "whole_number",
    "float": "number",
    "finite": "number",
    "bool": "true_or_false",
    "list": "list",
    "date": "date",
    "dict": "object",
    "model": "object",
}
_LIMITS = ("max_length", "min_length", "ge", "le", "expected", "expected_tags")


def language_of(connection: HTTPConnection) -> str:
    """`?lang=`, or else the first of ours that `Accept-Language` names."""
    asked = [
        connection.query_params.get("lang", ""),
        *connection.headers.get("accept-language", "").split(","),
    ]
    codes = (tag.strip()[:2].lower() for tag in asked)
    return next((code for code in codes if code in LANGUAGES), LANGUAGES[0])


def reply(connection: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    headers = {"Retry-After": str(refusal.values.get("count", 1))} if status in (429, 503) else None
    return JSONResponse(explain(refusal, language_of(connection)), status, headers)


def bad_field(problems: Sequence[Any]) -> Refusal:
    """From pydantic's list of errors, whose own words are English."""
    first = problems[0]
    kind, limits = first["type"], first.get("ctx", {})
    # Where a field may be of several types, pydantic adds the type that it tried to the field's name.
    path = [str(part) for part in first["loc"] if part not in ("body", "query", "path", "constrained-str")]
    wanted = _PROBLEMS.get(kind) or _PROBLEMS.get(kind.partition("_")[0], "other")
    limit = next((str(limits[name]) for name in _LIMITS if name in limits), "").replace(" or ", ", ")
    problem = Phrase(f"request.{wanted}", limit=limit.removesuffix(".0"))
    if not path:
        return Refusal("bad_request", field=Phrase("request.body"), problem=problem)
    return Refusal("bad_request", field='"' + ".".join(path) + '"', problem=problem)


def install(app: FastAPI) -> None:
    async def refuse(connection: HTTPConnection, error: Exception) -> Response:
        match error:
            case Refusal():
                return reply(connection, error)
            case RequestValidationError():
                return reply(connection, bad_field(error.errors()))
            case HTTPException(status_code=404 | 405):
                return reply(connection, Refusal("no_such_route"), error.status_code)
            case _:
                return reply(connection, Refusal("bad_json"))

    async def fail(connection: HTTPConnection, _error: Exception) -> Response:
        return reply(connection, Refusal("server_fault"), 500)

    for kind in (Refusal, RequestValidationError, HTTPException, RecursionError):
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(Exception, fail)
