"""When a picture was taken, told from the stamp that its camera put on it."""

from collections import deque

_MEMORY = 5.0
"""Seconds for which a trip is remembered. Longer would follow a clock that drifts too slowly."""
_LONGEST_TRIP = 2.0
"""Seconds. A stamp that seems later than this comes from a clock that stopped or was set."""


class RemoteClock:
    """Turns another device's time into that of `time.monotonic`.

    The quickest recent trip is taken to have been instant. So a picture that the network held up
    keeps its place in time, and every time is late by about that quickest trip.
    """

    def __init__(self) -> None:
        self._trips: deque[tuple[float, float]] = deque()

    def local(self, stamp: float, arrived: float) -> float:
        """The time here of `stamp`, which was the time there when what has `arrived` was sent."""
        trips, offset = self._trips, arrived - stamp
        while trips and (trips[0][0] < arrived - _MEMORY or trips[0][1] < offset - _LONGEST_TRIP):
            trips.popleft()
        while trips and trips[-1][1] >= offset:
            trips.pop()
        trips.append((arrived, offset))
        return stamp + trips[0][1]
