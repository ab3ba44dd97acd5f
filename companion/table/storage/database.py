"""The SQLite file: its format, and what is said when it cannot be read or written."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import CompanionError

FORMAT = 2
FILE_NAME = "companion.sqlite3"

_APPLICATION_ID = 0x54436F6D  # "TCom"
_MAGIC = b"SQLite format 3\0"
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    players TEXT NOT NULL,
    options TEXT NOT NULL,
    started REAL NOT NULL,
    played REAL NOT NULL,
    revision INTEGER NOT NULL,  -- the newest row of its log that is not a part
    head INTEGER NOT NULL,      -- the row whose state stands
    result TEXT
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,         -- start, move, correction, replay, undo, redo or part
    parent INTEGER,             -- the row that it follows; for an undo or redo, the row gone to
    key TEXT UNIQUE,            -- chosen by the phone, so that a retry applies once
    time REAL NOT NULL,
    auto INTEGER NOT NULL DEFAULT 0,
    move TEXT,
    outcome TEXT,
    state TEXT,
    result TEXT
);
CREATE INDEX log_by_game ON log (game);
CREATE TABLE phones (
    id TEXT PRIMARY KEY,        -- a hash of its cookie
    host INTEGER NOT NULL,
    admitted INTEGER NOT NULL
);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    phone TEXT NOT NULL,
    PRIMARY KEY (game, seat)
);
CREATE TABLE players (name TEXT PRIMARY KEY, played REAL NOT NULL);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
COMMIT;
"""


class StorageError(CompanionError):
    """The data file cannot be read or written. It is left as it was."""


class Database:
    """One connection for all threads. A transaction is on the disk before it returns."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        self._format = FORMAT
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._check_header()
        except OSError as error:
            raise StorageError(f"Cannot use the data folder {folder}: {error.strerror}.") from None
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, timeout=1, check_same_thread=False, isolation_level=None
            )
        try:
            with self._explained():
                self._prepare()
        except StorageError:
            self._connection.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            if self._format < FORMAT:
                self._upgrade()
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def write_fault(self) -> str:
        """Why nothing can be saved, or "". It tries a write, and takes it back."""
        try:
            with self._lock, self._explained():
                try:
                    self._connection.executescript(f"BEGIN; PRAGMA user_version = {FORMAT}")
                finally:
                    self._connection.rollback()
        except StorageError as error:
            return str(error)
        return ""

    def damaged(self) -> StorageError:
        return StorageError(
            f"The data file {self.path} is damaged. It has been kept as it is: restore a copy, "
            "or move it away or choose another folder with --data to start afresh."
        )

    def _upgrade(self) -> None:
        """Before the first write, so that an old file in a read-only folder can still be read.

        Format 2 adds kinds of row and of move that format 1's programs would misread. Every row of
        format 1 is one of format 2, so only the number changes.
        """
        copy = self.path.with_suffix(f".format-{self._format}{self.path.suffix}")
        unfinished = copy.with_suffix(".part")
        try:
            unfinished.unlink(missing_ok=True)
            self._connection.execute("VACUUM INTO ?", (str(unfinished),))
            unfinished.replace(copy)
        except OSError as error:
            raise StorageError(f"Cannot keep a copy at {copy}: {error.strerror}.") from None
        self._connection.execute(f"PRAGMA user_version = {FORMAT}")
        self._format = FORMAT

    def _check_header(self) -> None:
        """Refuse a foreign or newer file from its first bytes, before SQLite can touch it."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            header = file.read(100)
        if not header:
            return
        if header[:16] != _MAGIC or int.from_bytes(header[68:72]) != _APPLICATION_ID:
            raise self.damaged()
        if (found := int.from_bytes(header[60:64])) > FORMAT:
            raise StorageError(
                f"The data file {self.path} has format {found}, and this version reads up to "
                f"{FORMAT}. It has not been touched: update Table Companion to open it."
            )

    def _prepare(self) -> None:
        connection = self._connection
        connection.row_factory = sqlite3.Row
        # A spoiled byte in one game's text must not fail the query that lists them all.
        connection.text_factory = lambda text: text.decode(errors="surrogateescape")
        # The table keeps its state in memory, so a second program must not share the file.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the disk's cache
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA journal_size_limit = 65536")
        connection.executescript("BEGIN EXCLUSIVE; COMMIT")
        found = connection.execute("PRAGMA user_version").fetchone()[0]
        self._format = int(found or FORMAT)
        if not found:
            connection.executescript(_SCHEMA)
        elif connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self.damaged()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self.damaged() from None
            if code == sqlite3.SQLITE_FULL:
                message = "The disk is full, so nothing was changed. Free some space and try again."
            elif code == sqlite3.SQLITE_BUSY:
                message = (
                    f"Another Table Companion is using {self.path}. Stop it, or choose another "
                    "folder with --data."
                )
            else:
                message = (
                    f"Cannot use the data file {self.path} ({error}), so nothing was changed. "
                    "Check that its disk has room and that it may be written."
                )
            raise StorageError(message) from None
