"""What a seat keeps on its disk: whose class it is in, who sits there, and what the Starter has yet to receive."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, cast

from cta_runtime.classroom.database import open_database, unusable
from cta_runtime.classroom.messages import Post, encode, from_seat

_STEPS = (
    """
    CREATE TABLE memory (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE outbox (number INTEGER PRIMARY KEY, id TEXT NOT NULL, message TEXT NOT NULL)
    """,
)


@dataclass(frozen=True)
class Memory:
    invitation: str = ""
    file: str = ""  # where the invitation was read, and is read again when it stops working
    token: str = ""
    class_id: str = ""
    student: str = ""
    ended_run: str = ""  # is not played again, though the Starter may not know yet that it is over


class SeatStore:
    """For any thread."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._database = open_database(path, b"CTAS", _STEPS)
        with self._transaction() as database:
            stored = {name: json.loads(value) for name, value in database.execute("SELECT name, value FROM memory")}
        self.memory = Memory(**stored)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def keep(self, post: Post | None = None, **changes: Any) -> None:
        """Both the post and the changes to the memory, or neither."""
        with self._transaction() as database:
            memory = replace(self.memory, **changes)
            if memory.token != self.memory.token:  # what was meant for one teacher never goes to another
                database.execute("DELETE FROM outbox")
            if post:
                database.execute("INSERT INTO outbox (id, message) VALUES (?, ?)", (post.id, encode(post)))
            if memory != self.memory:
                rows = [(name, json.dumps(value)) for name, value in asdict(memory).items()]
                database.executemany("REPLACE INTO memory VALUES (?, ?)", rows)
            database.commit()
            self.memory = memory

    def waiting(self) -> list[Post]:
        """Oldest first."""
        with self._transaction() as database:
            rows = database.execute("SELECT message FROM outbox ORDER BY number")
            return [cast(Post, from_seat(message)) for (message,) in rows]

    def forget(self, post_id: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM outbox WHERE id = ?", [post_id])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise unusable(self._path, error) from error
