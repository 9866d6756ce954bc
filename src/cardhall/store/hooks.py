"""A feature's part in the store's own transactions, so that both are stored or neither is."""

from collections.abc import Sequence

from sqlalchemy import Connection
from sqlalchemy import Table as SqlTable

from cardhall.hall.adapter import Games
from cardhall.hall.listing import PastGame
from cardhall.hall.storage import Awards, Change
from cardhall.hall.table import Table
from cardhall.store.schema import hand_over


class Hooks:
    """Each runs on a database thread, and does nothing unless a feature overrides it."""

    tables: Sequence[SqlTable] = ()
    uncounted_kinds: Sequence[str] = ()
    """Its kinds of table that do not count as games played and won."""

    def table_opened(self, connection: Connection, table: Table) -> None:
        """Raising `LostRace` keeps the table from opening."""

    def table_changed(self, connection: Connection, change: Change) -> None:
        """Its seats, its status or its scores did. Other moves are stored without a word to any feature."""

    def game_decided(self, connection: Connection, table: Table) -> None:
        """Once for each game. Its players' rows are locked, and its seats hold their outcomes."""

    def player_arriving(self, connection: Connection, invitation: str | None, now: float) -> None:
        """A guest or an account is about to be made. A refusal keeps them out."""

    def signed_out(self, connection: Connection, player_id: str) -> None:
        """On one device or on all."""

    def player_renaming(self, connection: Connection, player_id: str, now: float) -> None:
        """A guest is about to take another name, become an account, or be merged into one."""

    def guest_merged(self, connection: Connection, guest_id: str, account_id: str) -> None:
        """Rows that are left naming the guest are kept until the account is deleted."""
        hand_over(connection, self.tables, guest_id, account_id)

    def player_deleted(self, connection: Connection, player_id: str, games: Games, now: float) -> None:
        """For whatever names them outside a `player_column`, whose rows go by themselves."""

    def add_awards(self, connection: Connection, table_id: str, awards: Awards) -> None:
        """What `game_decided` gave, to show at the table."""

    def add_to_past_games(self, connection: Connection, player_id: str, games: Sequence[PastGame]) -> None:
        """They come newest first."""
