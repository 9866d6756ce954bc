"""Gives each stored review its accuracy, and ranks puzzles by the chance of winning alone."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

HAND = "player_id = :player_id AND game_id = :game_id AND seat = :seat AND hand = :hand"


def _marks(verdict: dict[str, Any]) -> float:
    played = next(option for option in verdict["options"] if verdict["move"] in option["equals"])
    return 0.01 / (0.01 + float(verdict.get("cost", verdict["win_loss"]))) if played["worse"] else 1.0


def upgrade() -> None:
    op.add_column("verdicts", sa.Column("decisions", sa.Integer, nullable=False, server_default="0"))
    op.add_column("verdicts", sa.Column("marks", sa.Double, nullable=False, server_default="0"))
    run = op.get_bind().execute
    for row in run(sa.text("SELECT player_id, game_id, seat, hand FROM verdicts")).mappings().all():
        key = dict(row)
        verdicts = json.loads(run(sa.text(f"SELECT body FROM verdicts WHERE {HAND}"), key).scalar_one())[
            "decisions"
        ]
        sums = {"decisions": len(verdicts), "marks": sum(map(_marks, verdicts))}
        run(sa.text(f"UPDATE verdicts SET decisions = :decisions, marks = :marks WHERE {HAND}"), key | sums)
        if costs := [
            key | {"step": one["step"], "cost": one["win_loss"]} for one in verdicts if one["mistake"]
        ]:
            run(sa.text(f"UPDATE puzzles SET cost = :cost WHERE {HAND} AND step = :step"), costs)
