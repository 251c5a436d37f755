"""One WebSocket's life: its greeting, its requests and its end. docs/messages.md describes what is said."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from patamat.cli.server.limits import Allowance, Refusal
from patamat.cli.server.tables.games import as_text
from patamat.cli.server.tables.hall import Hall, Outbox, Room, refused
from patamat.cli.server.tables.seating import digest_of, new_token
from patamat.cli.server.tables.table import Request, Visitor

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")
#: Each of these counts as so many messages more.
_COSTLY = {"hint": 50, "log": 20, "save": 20, "invite": 10, "refresh": 10}
_POLICY_VIOLATION = 1008
_FAREWELL_SECONDS = 2
#: Of a table's token and code: what to show to people who are to join it.
Invite = Callable[[WebSocket, str, str], object]


class Sockets:
    def __init__(self, hall: Hall, invite: Invite) -> None:
        self._hall, self._limits, self._invite = hall, hall.limits, invite
        self._open = 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        self._open += 1
        try:
            with suppress(WebSocketDisconnect):
                reason = "server-full" if self._open > self._limits.connections else await self._visit(socket)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_FAREWELL_SECONDS):
                        await socket.send_text(refused(reason))
                        await socket.close(_POLICY_VIOLATION, reason)
        finally:
            self._open -= 1

    async def _visit(self, socket: WebSocket) -> str:
        """Gives why the server ends it."""
        try:
            table, device = await self._greeting(socket)
            room = await self._hall.room(table)
        except Refusal as refusal:
            return refusal.reason
        visitor, outbox = Visitor(digest_of(device)), Outbox(self._limits.unsent_messages)
        outbox.put(as_text({"type": "welcome", "device": device}))
        tasks = []
        try:
            await room.enter(visitor, outbox)
            tasks = [asyncio.create_task(_send(socket, outbox))]
            tasks.append(asyncio.create_task(self._listen(socket, room, visitor, outbox)))
            ended, _ = await asyncio.wait([*tasks, outbox.closed], return_when=asyncio.FIRST_COMPLETED)
            for end in ended:
                end.exception()  # both tasks may have met the same closed socket
            return str(ended.pop().result())
        except Refusal as refusal:
            return refusal.reason
        finally:
            for task in tasks:
                task.cancel()
            await room.leave(visitor)

    async def _greeting(self, socket: WebSocket) -> tuple[str, str]:
        try:
            hello = await asyncio.wait_for(_received(socket), self._limits.greeting_seconds)
        except TimeoutError:
            raise Refusal("no-table") from None
        table, device = _parsed(hello).get("table"), _parsed(hello).get("device") or new_token()
        if not all(isinstance(token, str) and _TOKEN.fullmatch(token) for token in (table, device)):
            raise Refusal("no-table")
        return str(table), device

    async def _listen(self, socket: WebSocket, room: Room, visitor: Visitor, outbox: Outbox) -> None:
        rate = self._limits.messages_a_second
        allowance = Allowance(rate, 4 * rate)
        while True:
            text = await _received(socket)
            try:
                allowance.spend()
                request = _parsed(text)
                allowance.spend(_COSTLY.get(request["type"], 0))
                if request["type"] == "ping":
                    outbox.put(as_text({"type": "pong"}))
                elif request["type"] == "invite":
                    outbox.put(as_text(self._invite(socket, room.token, room.code)))
                else:
                    await _to_its_end(room, visitor, request)
            except Refusal as refusal:
                outbox.put(refused(refusal.reason))
                await asyncio.sleep(1 / rate)  # a flood is read no faster than it is allowed


async def _to_its_end(room: Room, visitor: Visitor, request: Request) -> None:
    """A request that has begun is carried out and told to the others, even if its own socket closes."""
    task = asyncio.create_task(room.request(visitor, request))
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.shield(task)


async def _send(socket: WebSocket, outbox: Outbox) -> None:
    while True:
        await socket.send_text(await outbox.messages.get())


async def _received(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


def _parsed(text: str) -> Request:
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("malformed") from None
    if not isinstance(request, dict) or not isinstance(request.get("type"), str):
        raise Refusal("malformed")
    return request
