"""Reads what clients send: JSON, and a socket's messages."""

from typing import Annotated, Any, Literal

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from cardhall.api.routes import Short
from cardhall.api.tables import MoveId
from cardhall.i18n import Refusal
from cardhall.server.limits import MAX_JSON_DEPTH


def read_json(sent: str | bytes) -> Any:
    """Only JSON that can be stored. Python's own parser takes NaN, half a character and any depth."""
    try:
        value = orjson.loads(sent)
    except orjson.JSONDecodeError as error:
        raise Refusal("bad_json") from error
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        nested = (
            item.values() if type(item) is dict else item for item in level if type(item) in (dict, list)
        )
        if not (level := [item for items in nested for item in items]):
            return value
    raise Refusal("json_too_deep", most=MAX_JSON_DEPTH)


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class MoveMessage(Body):
    type: Literal["move"]
    turn: Short | int
    id: MoveId
    move: Any


class ChatMessage(Body):
    type: Literal["chat"]
    text: str | None = None
    phrase: Short | None = None


class Ping(Body):
    type: Literal["ping"]


Message = MoveMessage | ChatMessage | Ping
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
