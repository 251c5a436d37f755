"""The tables that are in memory. Their work is done in threads, so that none waits for another."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from patamat.cli.server.limits import Limits, Refusal
from patamat.cli.server.tables.games import Games, as_text
from patamat.cli.server.tables.seating import Occupant, Seating, digest_of, new_token
from patamat.cli.server.tables.store import Store
from patamat.cli.server.tables.table import Request, Table, Visitor
from patamat.dsl.checked_game import CheckedGame

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none looks like another
_CODE_LENGTH = 8
_MOVING_THREADS, _THINKING_THREADS, _LOADING_THREADS = 3, 16, 8
_log = logging.getLogger("patamat")


def refused(reason: str) -> str:
    return as_text({"type": "refused", "reason": reason})


class Outbox:
    """What one socket is yet to send. Nobody ever waits for a slow one."""

    def __init__(self, most: int) -> None:
        self._most, self.messages = most, asyncio.Queue[str]()
        #: Its result is why the socket must be closed.
        self.closed = asyncio.get_running_loop().create_future()

    def put(self, message: str) -> None:
        if self.messages.qsize() < self._most:
            self.messages.put_nowait(message)
        else:
            self.close("too-slow")

    def close(self, reason: str) -> None:
        if not self.closed.done():
            self.closed.set_result(reason)


class Room:
    """A table with its sockets and its robots."""

    def __init__(self, hall: "Hall", token: str, table: Table) -> None:
        self._hall, self._table, self.token, self.code = hall, table, token, table.code
        self._lock = asyncio.Lock()
        self._automatic: asyncio.Task[None] | None = None
        self.outboxes: dict[Visitor, Outbox] = {}
        self.last_used, self.is_closed = time.monotonic(), False

    async def enter(self, visitor: Visitor, outbox: Outbox) -> None:
        if len(self.outboxes) >= self._hall.limits.connections_at_a_table:
            raise Refusal("table-full")
        self.outboxes[visitor] = outbox
        await self._do(partial(self._table.arrive, visitor))

    async def leave(self, visitor: Visitor) -> None:
        if self.outboxes.pop(visitor, None):
            with suppress(Refusal):
                await self._do(partial(self._table.depart, visitor))

    async def request(self, visitor: Visitor, request: Request) -> None:
        await self._do(partial(self._table.request, visitor, request), thinks=request["type"] in ("hint", "log"))

    def close(self, reason: str) -> None:
        self.is_closed = True
        self._hall.forget(self)
        for outbox in self.outboxes.values():
            outbox.close(reason)

    async def _do(self, change: Callable[[], None], thinks: bool = False) -> None:
        async with self._lock:
            if self.is_closed:
                raise Refusal("not-kept")
            self.last_used, threads = time.monotonic(), self._hall.thinking if thinks else self._hall.moving
            try:
                await asyncio.get_running_loop().run_in_executor(threads, change)
            except Refusal:
                raise
            except Exception as error:
                raise self._failed(error) from None
            for visitor, outbox in self.outboxes.items():
                for message in visitor.due:
                    outbox.put(message)
                visitor.due.clear()
            if self._table.moves_by_itself and not self._automatic:
                self._automatic = asyncio.create_task(self._play_by_itself())

    def _failed(self, error: Exception) -> Refusal:
        """What is in memory may be ahead of the store, as with a full disk. The devices come back to what was kept."""
        _log.error("A table could not go on: %s: %s", type(error).__name__, error)
        self.close("not-kept")
        return Refusal("not-kept")

    async def _play_by_itself(self) -> None:
        """A robot thinks with the table unlocked. If the game changes meanwhile, its move is dropped."""
        table, loop = self._table, asyncio.get_running_loop()
        try:
            while True:
                async with self._lock:
                    if not (table.moves_by_itself and table.referee):
                        return
                    version, think = table.referee.version, table.referee.thinker()
                move = await loop.run_in_executor(self._hall.thinking, think) if think else None
                await self._do(partial(table.play_automatic, version, move))
        except Refusal:
            pass
        except Exception as error:
            self._failed(error)
        finally:
            self._automatic = None


class Hall:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits, self._games = store, limits, Games(store)
        self.moving, self.thinking = ThreadPoolExecutor(_MOVING_THREADS), ThreadPoolExecutor(_THINKING_THREADS)
        self._loading = ThreadPoolExecutor(_LOADING_THREADS)
        self.rooms: dict[str, Room] = {}
        self._opening: dict[str, asyncio.Task[Room]] = {}

    def new_table(self, checked: CheckedGame) -> dict[str, str]:
        """For a thread. It gives the tokens of the table and of its host."""
        shared, table, host = self._games.of(checked), new_token(), new_token()
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        seating = Seating(digest_of(host), {seat: Occupant() for seat in shared.game.players})
        if not self.store.add(table, code, shared.digest, shared.save, asdict(seating), self.limits.tables):
            raise Refusal("too-many-tables")
        return {"table": table, "device": host}

    async def room(self, token: str) -> Room:
        if token in self.rooms:
            return self.rooms[token]
        if token not in self._opening:
            self._opening[token] = asyncio.create_task(self._open(token))
        return await asyncio.shield(self._opening[token])

    async def _open(self, token: str) -> Room:
        load = partial(Table, token, self.store, self._games, self.limits)
        try:
            room = Room(self, token, await asyncio.get_running_loop().run_in_executor(self._loading, load))
        except Refusal:
            raise
        except Exception as error:
            _log.error("A kept table does not open: %s", error)
            raise Refusal("damaged") from None
        finally:
            del self._opening[token]
        self.rooms[token] = room
        return room

    def forget(self, room: Room) -> None:
        if self.rooms.get(room.token) is room:
            del self.rooms[room.token]

    async def tidy(self) -> None:
        """Runs for as long as the server does."""
        limits = self.limits
        while True:
            for room in list(self.rooms.values()):
                if time.monotonic() - room.last_used > (limits.idle_seconds if room.outboxes else limits.empty_seconds):
                    room.close("idle")
            try:
                await asyncio.to_thread(self.store.forget, limits.kept_seconds)
            except sqlite3.Error as error:
                _log.error("Old tables could not be cleared away: %s", error)
            await asyncio.sleep(min(limits.empty_seconds, limits.idle_seconds) / 4)
