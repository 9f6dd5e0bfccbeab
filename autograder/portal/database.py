"""The portal's SQLite database: where it lives, its migrations, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from autograder.course.folder import Course
from autograder.errors import UserError

FOLDER, FILE = "portal", "portal.sqlite3"
_MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


class StorageError(UserError):
    """The disk is full or failing, or the database is locked. The transaction was undone."""


def data_folder(course: Course) -> Path:
    # The bundled course may be installed where it cannot be written to.
    return (user_data_path("ml-autograder") if course.is_bundled else course.root) / FOLDER


class Database:
    """Each thread has its own connection. A committed transaction survives a power cut."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / FILE
        self._local = threading.local()
        self._writer = threading.RLock()  # SQLite's own waiting polls, and so takes longer
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        if not (ignore := folder / ".gitignore").exists():
            ignore.write_text("*\n")
        try:
            self.value("PRAGMA journal_mode = WAL")
            self._migrate()
        except sqlite3.OperationalError as error:
            raise StorageError(f"{self.path} cannot be opened: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise UserError(f"{self.path} is damaged ({error}). Restore a backup.") from error

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            opened = sqlite3.connect(self.path, timeout=20, isolation_level=None)
            opened.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    def _migrate(self) -> None:
        with self.transaction():
            version = self.value("PRAGMA user_version")
            if version > len(_MIGRATIONS):
                raise UserError(f"{self.path} is from a newer ml-autograder. Upgrade to use it.")
            for number, path in enumerate(_MIGRATIONS[version:], version + 1):
                # `executescript` would commit, and let a second process migrate at the same time.
                for statement in path.read_text("utf-8").split(";\n"):
                    self.run(statement)
                self.run(f"PRAGMA user_version = {number}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A transaction inside another is part of it."""
        if self._connection.in_transaction:
            yield
            return
        try:
            with self._writer, self._connection:
                self.run("BEGIN IMMEDIATE")
                yield
        except sqlite3.OperationalError as error:
            raise StorageError(f"{self.path} cannot be written: {error}.") from error

    def run(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, parameters)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        return self.run(sql, *parameters).fetchall()

    def value(self, sql: str, *parameters: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        with self.transaction():
            return self.run(sql, *parameters)

    def setting(self, name: str) -> str:
        return str(self.value("SELECT value FROM settings WHERE name = ?", name) or "")

    def remember(self, name: str, value: str) -> None:
        if value != self.setting(name):
            self.write("REPLACE INTO settings VALUES (?, ?)", name, value)
