"""Keeping the laptop awake while a game is on."""

import threading
from contextlib import nullcontext

from wakepy import keep

from companion.table.session.session import Session

_ABANDONED = 4 * 3600
"""Seconds without a move after which a game is taken to have been left on the table."""


class KeepAwake:
    """It has a thread of its own, because Windows ties the request to the thread that made it."""

    def __init__(self, session: Session, patience: float = _ABANDONED) -> None:
        self._session, self._patience = session, patience
        self._changed, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="keep-awake", daemon=True)
        session.on_change(lambda change: self._changed.set())
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closing:
            wanted = self._game_is_on()
            # The screen too: a Windows laptop with Modern Standby sleeps once its screen is off.
            with keep.presenting(on_fail="pass") if wanted else nullcontext():
                changed = self._wait_while(wanted)
            if not changed:
                self._changed.wait()

    def _wait_while(self, on: bool) -> bool:
        """Wait for the game to begin or end. False if nothing happens for a long time."""
        while self._changed.wait(self._patience):
            self._changed.clear()
            if self._closing or self._game_is_on() != on:
                return True
        return False

    def _game_is_on(self) -> bool:
        match = self._session.match
        return match is not None and match.record.result is None
