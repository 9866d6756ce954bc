"""The coach's HTTP routes, and its part of a player's export."""

from cardhall.hall.adapter import Json
from cardhall.server.context import Services
from cardhall.spades.coach.analysis import routes as tables
from cardhall.spades.coach.lessons import routes as lessons
from cardhall.spades.coach.lessons.progress import rating_of
from cardhall.spades.coach.routes.common import reviews_of
from cardhall.spades.coach.study.routes import games, imports, progress, puzzles

ROUTERS = [module.router for module in (tables, imports, games, progress, puzzles, lessons)]


async def export(services: Services, player_id: str) -> Json:
    results = await lessons.lesson_store(services).results(player_id)
    learnt = {"lessons": results, "puzzle_rating": rating_of(results)} if results else {}
    return await reviews_of(services).export(player_id) | learnt
