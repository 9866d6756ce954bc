"""What people type at a table: its chat and its title. Both go with whoever typed them."""

from collections import defaultdict

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from cardhall.hall.chat import HISTORY, Line, Remark, Said
from cardhall.hall.errors import Forbidden, Unidentified
from cardhall.store.database import rows_of
from cardhall.store.players import IS_GUEST
from cardhall.store.schema import blocks, chat, players, tables, titles


def require_voice(connection: Connection, player_id: str, now: float) -> None:
    """Read afresh, since a socket knows its player only as they were when it opened."""
    row = connection.execute(select(players).filter_by(id=player_id)).first()
    if row is None or row.banned:
        raise Unidentified("sign_in_needed")
    if (row.muted_until or 0) > now:
        raise Forbidden("muted", count=int((row.muted_until - now) // 3600) + 1)


def say(connection: Connection, table_id: str, remark: Remark, at: float) -> None:
    require_voice(connection, remark.player, at)
    # Numbering under the head's lock keeps lines in order between nodes.
    counted = update(tables).where(tables.c.id == table_id).values(chat_lines=tables.c.chat_lines + 1)
    number = connection.scalar(counted.returning(tables.c.chat_lines))
    said = {"player_id": remark.player, "seat": remark.seat, "text": remark.text, "phrase": remark.phrase}
    connection.execute(insert(chat), said | {"table_id": table_id, "number": number, "at": at})


def last_lines(connection: Connection, table_id: str, which: ColumnElement[bool]) -> list[Line]:
    speaker = chat.c.player_id.label("player"), players.c.name, IS_GUEST.label("guest"), chat.c.seat
    query = select(chat.c.number.label("id"), *speaker, *chat.c["text", "phrase", "at"]).join(players)
    newest = query.where(chat.c.table_id == table_id, which).order_by(chat.c.number.desc()).limit(HISTORY)
    return rows_of(connection, newest)[::-1]


def said_after(connection: Connection, table_id: str, after: int) -> list[Said]:
    lines, blockers = last_lines(connection, table_id, chat.c.number > after), defaultdict(set)
    if speakers := {line["player"] for line in lines}:
        for block in connection.execute(select(blocks).where(blocks.c.other_id.in_(speakers))):
            blockers[block.other_id].add(block.player_id)
    return [Said(line, blockers[line["player"]]) for line in lines]


def set_title(connection: Connection, table_id: str, player_id: str, title: str | None, now: float) -> None:
    connection.execute(delete(titles).filter_by(table_id=table_id))
    if title:
        require_voice(connection, player_id, now)
        connection.execute(insert(titles), {"table_id": table_id, "player_id": player_id, "title": title})
