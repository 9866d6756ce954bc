"""A refusal as a reply: a status, a stable code, and a message in the reader's language."""

from typing_extensions import TypedDict

from cardhall.hall import errors
from cardhall.i18n import Refusal

STATUSES: dict[type[Refusal], int] = {
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.Missing: 404,
    errors.Stalled: 408,
    errors.Conflict: 409,
    errors.TooBig: 413,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}
MAX_MESSAGE_LENGTH = 1000


class Refused(TypedDict):
    error: str
    message: str


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(type(refusal), 400)


def explain(refusal: Refusal, language: str) -> Refused:
    # A message may quote its input, which can be long or hold half a character.
    message = refusal.message(language)[:MAX_MESSAGE_LENGTH].encode(errors="replace").decode()
    return {"error": refusal.code, "message": message}
