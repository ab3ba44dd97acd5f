"""Who is let in: the join secret, the host's secret, and the phones that have shown one."""

import hashlib
import json
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.table.storage.store import Store

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that looks like something else
_GUESSES = 10
_GUESS_WINDOW = 60.0


class WrongSecretError(CompanionError):
    pass


class TooManyGuessesError(CompanionError):
    pass


@dataclass(frozen=True, slots=True)
class Phone:
    """A browser that has been let in."""

    id: str
    host: bool


class Guests:
    def __init__(self, store: Store, clock: Callable[[], float] = time.monotonic) -> None:
        self._store = store
        self._clock = clock
        self._lock = threading.Lock()
        self._misses: dict[str, deque[float]] = {}
        self.table_id = self._kept("table-id", 6)
        """Tells this table's cookie from that of another on the same machine."""
        self.join_secret = self._kept("join-secret", 10)
        self.host_secret = self._kept("host-secret", 20)
        self.renewals = 0
        """Tells a screen that the QR code it shows is out of date."""
        rows = store.database.query("SELECT id, host FROM phones WHERE admitted")
        self._phones = {row["id"]: Phone(row["id"], bool(row["host"])) for row in rows}
        self.names: Mapping[str, str] = store.setting("names", {})
        """By phone, who holds it: "" if it plays for everyone, and nothing until it has said."""

    def find(self, token: str) -> Phone | None:
        """The phone that holds this cookie, if it is still welcome."""
        return self._phones.get(_digest(token))

    @property
    def count(self) -> int:
        """How many guests' phones are welcome."""
        return sum(not phone.host for phone in list(self._phones.values()))

    def has_met(self, token: str) -> bool:
        """Whether this cookie was ever given, though its phone may since have been turned out."""
        return bool(self._store.database.query("SELECT 1 FROM phones WHERE id = ?", _digest(token)))

    def admit(self, secret: str, address: str, token: str = "") -> str:
        """Check a secret and give a cookie. A phone seen before keeps its own, and so its seat."""
        with self._lock:
            host = self._check(secret, address)
            database = self._store.database
            if not self.has_met(token):
                token = secrets.token_urlsafe(24)
            known = self.find(token)
            if known and known.host >= host:
                return token
            phone = Phone(_digest(token), host)
            with database.transaction() as connection:
                connection.execute("REPLACE INTO phones VALUES (?, ?, 1)", (phone.id, phone.host))
            self._phones[phone.id] = phone
            return token

    def remember(self, phone_id: str, name: str | None) -> None:
        """Note who holds a phone, or with None forget. A name is on one phone at a time."""
        with self._lock:
            names = {
                other: held
                for other, held in self.names.items()
                if other != phone_id and not (name and held.casefold() == name.casefold())
            }
            if name is not None:
                names[phone_id] = name
            self._store.save_setting("names", names)
            self.names = names

    def renew_secret(self) -> None:
        """Turn every guest out until they scan the new code."""
        with self._lock:
            secret = _new_secret(10)
            with self._store.database.transaction() as connection:
                connection.execute("UPDATE phones SET admitted = 0 WHERE NOT host")
                connection.execute(
                    "REPLACE INTO settings VALUES ('join-secret', ?)", (json.dumps(secret),)
                )
            self.join_secret = secret
            self.renewals += 1
            self._phones = {key: phone for key, phone in self._phones.items() if phone.host}

    def turn_out(self, phone_id: str) -> None:
        """Stop letting a guest's phone in, until it shows the secret again."""
        with self._lock:
            if phone_id in self._phones and not self._phones[phone_id].host:
                with self._store.database.transaction() as connection:
                    connection.execute("UPDATE phones SET admitted = 0 WHERE id = ?", (phone_id,))
                del self._phones[phone_id]

    def _check(self, secret: str, address: str) -> bool:
        """Whether it is the host's secret. Even the right one waits out too many wrong ones."""
        now = self._clock()
        self._misses = {
            who: times for who, times in self._misses.items() if now - times[-1] < _GUESS_WINDOW
        }
        misses = self._misses.get(address, deque(maxlen=_GUESSES))
        if len(misses) == _GUESSES and now - misses[0] < _GUESS_WINDOW:
            raise TooManyGuessesError("Too many wrong codes. Wait a minute, then try again.")
        typed = "".join(filter(str.isalnum, secret.lower())).encode()
        if secrets.compare_digest(typed, self.host_secret.encode()):
            return True
        if secrets.compare_digest(typed, self.join_secret.encode()):
            return False
        misses.append(now)
        self._misses[address] = misses
        raise WrongSecretError("That is not this table's code. Scan its QR code again.")

    def _kept(self, key: str, length: int) -> str:
        if (value := self._store.setting(key)) is None:
            self._store.save_setting(key, value := _new_secret(length))
        return str(value)


def _new_secret(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
