"""Keeps the tables in SQLite. docs/server.md describes the format."""

import errno
import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FILE_NAME = "tables.sqlite"
VERSION = 1
_APPLICATION = int.from_bytes(b"Pata")
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE rules (digest TEXT PRIMARY KEY, save BLOB NOT NULL);
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, code TEXT NOT NULL UNIQUE,
        rules TEXT NOT NULL REFERENCES rules, record TEXT NOT NULL, version INTEGER NOT NULL, changed REAL NOT NULL);
    CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, game INTEGER NOT NULL, number INTEGER NOT NULL,
        move TEXT NOT NULL, PRIMARY KEY (table_id, game, number)) WITHOUT ROWID;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Store:
    """Any thread may use it. A method that returns has committed."""

    def __init__(self, folder: Path) -> None:
        """A file that is in use, damaged or of a later version is an `OSError`, and is left as it is."""
        path, self._lock = folder / FILE_NAME, threading.Lock()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds every hand
        try:
            self._database = sqlite3.connect(path, timeout=2, check_same_thread=False)
            reason = self._prepare()
        except sqlite3.Error as error:
            is_busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            reason = "another server is using it; give this one its own --data" if is_busy else str(error)
        if reason:
            raise OSError(errno.EIO, reason, str(path))

    def _prepare(self) -> str | None:
        run = self._database.execute
        run("PRAGMA locking_mode = EXCLUSIVE")
        if not run("SELECT 1 FROM sqlite_master").fetchone():
            self._database.executescript(_SCHEMA)
        if run("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            return "it is not Patamat's"
        if (version := run("PRAGMA user_version").fetchone()[0]) != VERSION:
            return f"it is a store of version {version}, and this Patamat reads version {VERSION}"
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        return None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database:
            yield self._database

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def add(self, token: str, code: str, digest: str, save: bytes, record: object, most: int) -> bool:
        """Gives false if there are `most` tables already."""
        with self._transaction() as database:
            if database.execute("SELECT count(*) FROM tables").fetchone()[0] >= most:
                return False
            database.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (digest, save))
            row = (token, code, digest, json.dumps(record), time.time())
            database.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, 0, ?)", row)
        return True

    def token_of(self, code: str) -> str | None:
        return next((token for (token,) in self._rows("SELECT token FROM tables WHERE code = ?", code)), None)

    def table(self, token: str) -> tuple[int, str, str, dict[str, Any], int] | None:
        """Its id, code, the digest of its rules, its record and its version."""
        rows = self._rows("SELECT id, code, rules, record, version FROM tables WHERE token = ?", token)
        return next(((id, code, rules, json.loads(record), version) for id, code, rules, record, version in rows), None)

    def rules(self, digest: str) -> bytes:
        return bytes(self._rows("SELECT save FROM rules WHERE digest = ?", digest)[0][0])

    def moves(self, table: int, game: int) -> list[str]:
        rows = self._rows("SELECT move FROM moves WHERE table_id = ? AND game = ? ORDER BY number", table, game)
        return [move for (move,) in rows]

    def write(self, table: int, version: int, record: object, game: int, first: int, moves: Sequence[str]) -> None:
        """These moves take the place of the game's from number `first` on. A record of None stays as it is."""
        with self._transaction() as database:
            database.execute(
                "UPDATE tables SET version = ?, changed = ?, record = coalesce(?, record) WHERE id = ?",
                (version, time.time(), record and json.dumps(record), table),
            )
            database.execute("DELETE FROM moves WHERE table_id = ? AND game = ? AND number >= ?", (table, game, first))
            rows = [(table, game, number, move) for number, move in enumerate(moves, first)]
            database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)

    def forget(self, idle_seconds: float) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM tables WHERE changed < ?", (time.time() - idle_seconds,))
            database.execute("DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM tables)")
