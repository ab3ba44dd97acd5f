"""Whether the table is also served over HTTPS, which the host can turn on while it runs."""

import threading
from collections.abc import Callable

from companion.errors import CompanionError
from companion.table.notifier import Notifier
from companion.table.storage.store import Store

_SETTING = "https-port"
"""The port is kept, since a browser ties its leave to use the camera to the port."""


class Https:
    """Safe to use from any thread."""

    def __init__(
        self,
        store: Store,
        notifier: Notifier,
        port: int | None = None,
        open_port: Callable[[int | None], int] | None = None,
    ) -> None:
        """`open_port` starts serving HTTPS, on the port that it is given if that is free."""
        self._store, self._notifier, self._open_port = store, notifier, open_port
        self._lock = threading.Lock()
        kept = store.setting(_SETTING)
        self._kept_port = kept if isinstance(kept, int) else None
        self.port = port
        """Where HTTPS is served, if it is."""

    def state(self) -> dict[str, object]:
        return {"port": self.port, "kept": self._kept_port is not None}

    def resume(self) -> None:
        """Turn it on if the host left it so."""
        with self._lock:
            if self._kept_port is not None:
                self._open()

    def turn_on(self) -> None:
        """Now, and at every later start."""
        with self._lock:
            self._open()
            self._keep(self.port)

    def forget(self) -> None:
        """Leave it off at the next start. Until then it stays, for the phones that are on it."""
        with self._lock:
            self._keep(None)

    def _open(self) -> None:
        if self.port is None:
            if self._open_port is None:
                raise CompanionError("The server that runs this table cannot turn HTTPS on.")
            self.port = self._open_port(self._kept_port)
            self._notifier.notify()

    def _keep(self, port: int | None) -> None:
        self._store.save_setting(_SETTING, port)
        self._kept_port = port
        self._notifier.notify()
