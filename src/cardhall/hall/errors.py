"""Kinds of refusal that the edge answers in different ways. A plain `Refusal` is bad input."""

from cardhall.i18n import Refusal


class Unidentified(Refusal):
    pass


class Forbidden(Refusal):
    pass


class Missing(Refusal):
    pass


class Stalled(Refusal):
    """The request did not arrive whole in time, and may be sent again."""


class Conflict(Refusal):
    pass


class TooBig(Refusal):
    pass


class TooMany(Refusal):
    pass


class Unavailable(Refusal):
    """Nothing was wrong with the request. It may or may not have taken effect, and may be sent again."""


class LostRace(Exception):
    """No refusal: it rolls a transaction back, because someone else was first."""
