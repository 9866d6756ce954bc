"""The sockets that watch one table. Each is sent the whole table once, and from then on patches."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

from cardhall.hall import patches
from cardhall.hall.adapter import Json
from cardhall.hall.table_message import OwnPart, PublicPart, whole
from cardhall.i18n import Refusal


class Viewer(Protocol):
    @property
    def player_id(self) -> str: ...

    def send(self, message: Mapping[str, object]) -> None:
        """Never waits."""

    def turn_away(self, refusal: Refusal) -> None:
        """Sends the refusal, and closes the socket."""


class Viewers:
    def __init__(self) -> None:
        self._shown: dict[Viewer, tuple[PublicPart, OwnPart]] = {}

    def __len__(self) -> int:
        return len(self._shown)

    def __iter__(self) -> Iterator[Viewer]:
        """Viewers may be removed meanwhile."""
        return iter(tuple(self._shown))

    def add(self, viewer: Viewer, public: PublicPart, own: OwnPart) -> None:
        self._shown[viewer] = public, own
        viewer.send(whole(public, own))

    def discard(self, viewer: Viewer) -> None:
        self._shown.pop(viewer, None)

    def turn_away(self, viewer: Viewer, refusal: Refusal) -> None:
        self.discard(viewer)
        viewer.turn_away(refusal)

    def show(self, public: PublicPart, own_part: Callable[[str], OwnPart]) -> None:
        base, shared = public, Json()
        for viewer, (old_public, old_own) in self._shown.items():
            # All but newcomers were last sent the same public part, so its patch is made once.
            if old_public is not base:
                base, shared = old_public, patches.changes(old_public, public)
            own = own_part(viewer.player_id)
            viewer.send({"type": "patch", "patch": patches.joined(shared, patches.changes(old_own, own))})
            self._shown[viewer] = public, own
