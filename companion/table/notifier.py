"""Telling the push streams that something which a phone shows has changed."""

import threading
import time
from collections.abc import Callable


class Notifier:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followers: list[Callable[[], None]] = []
        self.version = time.time_ns() // 1_000_000
        """Rises with every change."""

    def follow(self, follower: Callable[[], None]) -> None:
        """Call `follower`, from any thread, whenever `version` rises. It must not block."""
        self._followers.append(follower)

    def notify(self) -> None:
        """Send every phone the state afresh."""
        with self._lock:
            self.version += 1
        for follower in self._followers:
            follower()
