"""Do Not Burst with no server: its tables, their help and their review. The workshop needs a hall."""

from cardhall.burst.hosting.adapter import Burst
from cardhall.burst.hosting.routes import PlayRoutes
from cardhall.offline.hall import DeviceGame, at_once

_BURST = Burst()

GAME = DeviceGame(_BURST, lambda hall: [PlayRoutes(hall, _BURST, at_once)])
