"""How a route is written: as a method with typed parameters and a typed reply.

    @route("POST /api/tables/{table_id}/join", public=True)
    async def join(self, me: Player, table_id: str, *, seat: int | None = None) -> TableMessage: ...

| Parameter                        | Is given                                                      |
|----------------------------------|---------------------------------------------------------------|
| `me: Player`                     | Who is asking. A stranger is refused, unless `None` is allowed |
| `language`, `caller`             | The reader's language, or all that is known of the `Caller`   |
| `file: bytes`                    | The body, as it was saved                                     |
| Any other before the `*`         | That part of the path, or else of the query                   |
| Any after the `*`, and `**rest`  | That key of the JSON body                                     |

A reply is a `TypedDict`, a `File`, or None, which is sent as `{}`.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar, overload

from annotated_types import MaxLen
from typing_extensions import TypedDict

from cardhall.hall.players import Player
from cardhall.hall.slow import Job, Urgency

T = TypeVar("T")
Handler: TypeAlias = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)

Short: TypeAlias = Annotated[str, MaxLen(200)]

GIVEN = ("me", "language", "caller", "file")


class Created(TypedDict):
    id: str


class File(NamedTuple, Generic[T]):
    content: T
    """Bytes, a stream of them, or a reply to send as JSON."""
    media_type: str = "application/json"
    name: str | None = None
    """With one, a browser saves the file."""


@dataclass
class Caller:
    player: Player | None
    language: str
    address: str = ""
    tokens: Sequence[str] = ()
    """All that they sent. They are known by the first."""
    is_browser: bool = True
    signed_out: bool = False
    """Their browser holds a token that has stopped working."""
    keep: str | None = None
    """A route sets this to a token for their browser to keep, or to "" for it to keep none."""


class Aside(Protocol):
    """Runs work that would hold up the tables, and counts it against the caller's share."""

    @overload
    async def __call__(
        self, work: Callable[..., Job[T]], /, *arguments: Any, urgency: Urgency = ...
    ) -> T: ...

    @overload
    async def __call__(
        self, work: Callable[..., T | Job[T]], /, *arguments: Any, urgency: Urgency = ...
    ) -> T: ...


class Route(NamedTuple):
    method: str
    path: str
    public: bool
    rate: str | None
    polled: bool
    large: bool
    body_bytes: int | None
    needs: str | None
    door: bool


def route(
    line: str,
    *,
    public: bool = False,
    rate: Literal["tables", "hints", "chat", "exports", "friend_requests", "reports", "challenges"]
    | None = None,
    polled: bool = False,
    large: bool = False,
    body_bytes: int | None = None,
    needs: Literal["account", "operator"] | None = None,
    door: bool = False,
) -> Callable[[H], H]:
    """Marks a method as a route. A device has one player, so only a server heeds the options.

    - `public`: docs/api.md promises it, and /api/openapi.json describes it.
    - `rate`: the limit that each request counts against.
    - `polled`: pages ask by themselves, so asking does not show that a player is at their table.
    - `large`: encoding the reply counts against the caller's share.
    - `body_bytes`: its body may be this large, in place of the usual limit. Its path has no parameter.
    - `needs`: any other player is refused.
    - `door`: a stranger may use it even where the hall is by invitation only.
    """

    def mark(handler: H) -> H:
        method, path = line.split()
        vars(handler)["route"] = Route(method, path, public, rate, polled, large, body_bytes, needs, door)
        return handler

    return mark


class Endpoint:
    """A route with its handler, and where each of the handler's parameters comes from."""

    def __init__(self, handler: Handler) -> None:
        self.handler = handler
        self.route: Route = vars(handler)["route"]
        typed = signature(handler)
        parameters = [each for each in typed.parameters.values() if each.name != "self"]
        self._by_place = [each for each in parameters if each.kind < Parameter.VAR_POSITIONAL]
        self.address = [each for each in self._by_place if each.name not in GIVEN]
        self.body = [each for each in parameters if each.kind is Parameter.KEYWORD_ONLY]
        self.takes_other_keys = any(each.kind is Parameter.VAR_KEYWORD for each in parameters)
        self.takes_file = "file" in typed.parameters
        self.needs_player = any(each.annotation is Player for each in parameters)
        self.reply: Any = typed.return_annotation

    async def answer(self, caller: Caller, address: dict[str, Any], body: dict[str, Any], file: bytes) -> Any:
        values = address | dict(zip(GIVEN, (caller.player, caller.language, caller, file), strict=True))
        reply = await self.handler(*(values.get(each.name, each.default) for each in self._by_place), **body)
        return {} if reply is None else reply


def endpoints_of(owners: Iterable[object]) -> Iterator[Endpoint]:
    """The marked methods of each object, or of each class."""
    for owner in owners:
        for name in dir(owner):
            if isinstance(getattr(getattr(owner, name), "route", None), Route):
                yield Endpoint(getattr(owner, name))
