"""Adds, changes and deletes guests, accounts and their sessions. Tokens and passwords arrive hashed.

What takes a `connection` is one step of a transaction, which may change tables too.
"""

import secrets
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, exc, func, insert, select, update

from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict, Missing, Unidentified
from cardhall.hall.events import Claimed
from cardhall.hall.players import Avatar, Player, clean_name, name_key
from cardhall.store import Store, codes
from cardhall.store.database import rows_of
from cardhall.store.log import add_to_logs
from cardhall.store.players import IS_GUEST, player_from
from cardhall.store.schema import (
    chat,
    evictions,
    hand_over,
    merged_guests,
    players,
    recovery_codes,
    seats,
    sessions,
    tables,
    titles,
    visits,
)


class Account(NamedTuple):
    player: Player
    password_hash: str
    banned: bool


class AccountStore:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._database, self._hooks, self._clock = store.database, store.hooks, clock

    async def find(self, name: str) -> Account | None:
        return await self._account(players.c.name_key == name_key(name))

    async def named(self, name: str) -> Account:
        if account := await self.find(name):
            return account
        raise Missing("no_such_player", name=name)

    async def free_name(self, typed: str, own_id: str | None = None) -> str:
        """Guests may share a name, but nobody may pass for an account."""
        name = clean_name(typed)
        if (holder := await self.find(name)) and holder.player.id != own_id:
            raise Conflict("name_taken")
        return name

    async def account_of(self, player_id: str) -> Account | None:
        return await self._account((players.c.id == player_id) & ~IS_GUEST)

    async def _account(self, condition: Any) -> Account | None:
        row = await self._database.read(lambda c: c.execute(select(players).where(condition)).first())
        return Account(player_from(row), row.password_hash, row.banned) if row else None

    def add_guest(self, connection: Connection, name: str, invitation: str | None = None) -> Player:
        for hook in self._hooks:
            hook.player_arriving(connection, invitation, self._clock())
        player = Player(secrets.token_hex(8), name, guest=True)
        connection.execute(insert(players), {"id": player.id, "name": name, "created_at": self._clock()})
        return player

    def add_account(
        self,
        connection: Connection,
        name: str,
        password_hash: str,
        guest_id: str | None,
        invitation: str | None = None,
    ) -> Player:
        """A guest keeps their id, and so their history."""
        was_guest = guest_id and self._about_to_rename(connection, guest_id) and guest_id
        player_id = was_guest or self.add_guest(connection, name, invitation).id
        self.rename_account(connection, player_id, name)
        connection.execute(update(players).filter_by(id=player_id).values(password_hash=password_hash))
        return player_from(connection.execute(select(players).filter_by(id=player_id)).one())

    def rename_account(self, connection: Connection, player_id: str, name: str) -> None:
        try:
            connection.execute(
                update(players).filter_by(id=player_id).values(name=name, name_key=name_key(name))
            )
        except exc.IntegrityError as error:
            raise Conflict("name_taken") from error

    def rename_guest(self, connection: Connection, guest_id: str, name: str) -> None:
        if self._about_to_rename(connection, guest_id):
            connection.execute(update(players).filter_by(id=guest_id).values(name=name))

    def set_avatar(self, connection: Connection, player_id: str, avatar: Avatar | None) -> None:
        connection.execute(update(players).filter_by(id=player_id).values(avatar=avatar))

    def _about_to_rename(self, connection: Connection, guest_id: str) -> bool:
        """Whether they are still a guest, and have not been merged into an account."""
        signed_in = players.c.id.in_(select(sessions.c.player_id).filter_by(player_id=guest_id))
        guest = select(players.c.id).where(players.c.id == guest_id, IS_GUEST)
        if not (connection.scalar(guest.with_for_update()) and connection.scalar(guest.where(signed_in))):
            return False
        for hook in self._hooks:
            hook.player_renaming(connection, guest_id, self._clock())
        return True

    def hold(self, connection: Connection, account: Account) -> None:
        """Refuses an account that was banned, or whose password changed, since it was read."""
        same = players.c.id == account.player.id, players.c.password_hash == account.password_hash
        if not connection.scalar(select(players.c.id).where(*same, ~players.c.banned).with_for_update()):
            raise Unidentified("wrong_password")

    def add_session(self, connection: Connection, player_id: str, token_hash: str) -> None:
        row = {"token_hash": token_hash, "player_id": player_id, "created_at": self._clock()}
        connection.execute(insert(sessions), row)

    def end_sessions(self, connection: Connection, token_hashes: Collection[str]) -> None:
        ended = delete(sessions).where(sessions.c.token_hash.in_(token_hashes))
        for player_id in connection.scalars(ended.returning(sessions.c.player_id)).all():
            self.note_gone(connection, player_id)

    def note_gone(self, connection: Connection, player_id: str) -> None:
        """Also for a player whose browser is no longer theirs, though their session lasts."""
        for hook in self._hooks:
            hook.signed_out(connection, player_id)

    def absorb_guest(self, connection: Connection, guest_id: str, account_id: str) -> list[str]:
        """Gives the tables whose seats moved: all but those where the account has a seat of its own."""
        if not self._about_to_rename(connection, guest_id):
            return []
        guests, accounts = (select(seats.c.table_id).filter_by(player_id=id) for id in (guest_id, account_id))
        moving = tables.c.id.in_(guests) & tables.c.id.not_in(accounts)
        claimed = add_to_logs(connection, moving, Claimed(guest_id, account_id), self._clock())
        hosted = func.replace(tables.c.summary, guest_id, account_id)
        connection.execute(update(tables).where(moving).values(summary=hosted))
        connection.execute(update(tables).filter_by(maker_id=guest_id).values(maker_id=account_id))
        own = seats.c.player_id == guest_id, seats.c.table_id.not_in(accounts.correlate(None))
        connection.execute(update(seats).where(*own).values(player_id=account_id))

        connection.execute(delete(sessions).filter_by(player_id=guest_id))
        hand_over(connection, (chat, titles, visits, merged_guests, recovery_codes), guest_id, account_id)
        # Or signing in would be a way out of being muted.
        muted = select(func.max(players.c.muted_until)).where(players.c.id.in_([guest_id, account_id]))
        connection.execute(
            update(players).filter_by(id=account_id).values(muted_until=connection.scalar(muted))
        )
        connection.execute(insert(merged_guests), {"guest_id": guest_id, "player_id": account_id})
        for hook in self._hooks:
            hook.guest_merged(connection, guest_id, account_id)
        return claimed

    def set_password(self, connection: Connection, player_id: str, password_hash: str) -> None:
        """Signs out every device, and ends any link for resetting it."""
        connection.execute(update(players).filter_by(id=player_id).values(password_hash=password_hash))
        links = recovery_codes.c.expires_at.is_not(None)
        connection.execute(delete(recovery_codes).filter_by(player_id=player_id).where(links))
        self._sign_out(connection, player_id)

    def new_recovery_code(self, connection: Connection, player_id: str, life_s: float | None = None) -> str:
        """It replaces the last of its kind: the account's own, or one with a life, for an operator's link."""
        code, now = codes.new(), self._clock()
        same_kind = recovery_codes.c.expires_at.is_(None) == (life_s is None)
        connection.execute(delete(recovery_codes).filter_by(player_id=player_id).where(same_kind))
        row = {"code_hash": codes.hashed(code), "created_at": now, "expires_at": life_s and now + life_s}
        connection.execute(insert(recovery_codes), row | {"player_id": player_id})
        return code

    def spend_recovery_code(self, connection: Connection, player_id: str, code: str) -> None:
        spent = delete(recovery_codes).filter_by(player_id=player_id, code_hash=codes.hashed(code))
        is_live = func.coalesce(recovery_codes.c.expires_at > self._clock(), True)
        if not connection.execute(spent.where(is_live)).rowcount:
            raise Unidentified("wrong_recovery_code")

    def set_banned(self, connection: Connection, player_id: str, banned: bool) -> None:
        connection.execute(
            update(players)
            .filter_by(id=player_id)
            .values(banned=banned, banned_at=self._clock() if banned else None)
        )
        self.note_evicted(connection, player_id)
        if banned:
            self._sign_out(connection, player_id)
            connection.execute(insert(evictions), {"player_id": player_id})

    async def to_evict(self) -> list[str]:
        return [row["player_id"] for row in await self._database.rows(select(evictions))]

    def note_evicted(self, connection: Connection, player_id: str) -> None:
        connection.execute(delete(evictions).filter_by(player_id=player_id))

    def _sign_out(self, connection: Connection, player_id: str) -> None:
        connection.execute(delete(sessions).filter_by(player_id=player_id))
        self.note_gone(connection, player_id)

    async def joined_at(self, player_id: str) -> float:
        query = select(players.c.created_at).filter_by(id=player_id)
        return float(await self._database.read(lambda connection: connection.execute(query).scalar_one()))

    async def export(self, player_id: str) -> Json:
        said = select(chat.c.table_id.label("table"), *chat.c["at", "text", "phrase"]).order_by(chat.c.at)
        signed_in = select(sessions.c.created_at).order_by(sessions.c.created_at)
        recoverable = select(*recovery_codes.c["created_at", "expires_at"]).order_by("created_at")
        titled = select(titles.c.table_id.label("table"), titles.c.title).order_by("table")
        merged = players.c.id.in_(select(merged_guests.c.guest_id).filter_by(player_id=player_id))
        return await self._database.read(
            lambda connection: {
                "chat": rows_of(connection, said.filter_by(player_id=player_id)),
                "table_titles": rows_of(connection, titled.filter_by(player_id=player_id)),
                "recovery_codes": rows_of(connection, recoverable.filter_by(player_id=player_id)),
                "muted_until": connection.scalar(select(players.c.muted_until).filter_by(id=player_id)),
                "signed_in_at": connection.scalars(signed_in.filter_by(player_id=player_id)).all(),
                "visited_at": connection.scalar(select(visits.c.at).filter_by(player_id=player_id)),
                "guest_names": connection.scalars(select(players.c.name).where(merged)).all(),
            }
        )
