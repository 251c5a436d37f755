"""The routes of `patamat serve`."""

import asyncio
import json
import re
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, TypeVar

import segno
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from patamat.cli.server.limits import Allowance, Limits, Refusal
from patamat.cli.server.shelf.choice import Choice, chosen
from patamat.cli.server.shelf.forecast import forecast
from patamat.cli.server.tables.hall import Hall
from patamat.cli.server.tables.sockets import Sockets
from patamat.cli.server.tables.store import Store
from patamat.cli.web.page import shell_page
from patamat.cli.web.shelf import Shelf, fault_data
from patamat.dsl.diagnostics import RulesError

_STATUS = {"no-table": 404, "no-game": 404, "too-large": 413, "too-fast": 429, "busy": 503, "too-many-tables": 503}
_LOCAL = ("127.0.0.1", "localhost", "::1")
_SHELF_THREADS = 2
T = TypeVar("T")


def application(shelf: Shelf, store: Store, address: str, language: str | None, limits: Limits) -> Starlette:
    routes = _Routes(shelf, Hall(store, limits), address)
    shelf_page, table_page = (
        shell_page("Patamat", [entry], {}, language, talks_to_server=True)
        for entry in ("shelf/served.js", "online/main.js")
    )

    async def page(request: Request) -> Response:
        return HTMLResponse(shelf_page if request.url.path == "/" else table_page)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(routes.hall.tidy())
        yield
        tidying.cancel()
        store.close()

    return Starlette(
        routes=[
            Route("/", page),
            Route("/table", page),
            Route("/shelf", routes.listing),
            Route("/shelf/{game}/cover", routes.cover),
            Route("/shelf/{game}/{action}", routes.choose, methods=["POST"]),
            Route("/join", routes.join, methods=["POST"]),
            WebSocketRoute("/socket", Sockets(routes.hall, routes.invite).serve),
        ],
        exception_handlers={Refusal: _refused, RulesError: _faulty, sqlite3.Error: _refused},
        lifespan=lifespan,
    )


class _Routes:
    def __init__(self, shelf: Shelf, hall: Hall, address: str) -> None:
        self._shelf, self.hall, self._address, self._limits = shelf, hall, address, hall.limits
        # Pictures have a thread of their own, so that nobody waits for them to choose a game.
        self._threads, self._drawing = ThreadPoolExecutor(_SHELF_THREADS), ThreadPoolExecutor(1)
        self._waiting = 0
        self._guesses = Allowance(hall.limits.wrong_codes_a_minute / 60, hall.limits.wrong_codes_a_minute)
        self._threads.submit(shelf.listing)

    async def _in_thread(self, job: Callable[[], T], threads: ThreadPoolExecutor | None = None) -> T:
        if self._waiting >= self._limits.waiting_jobs:
            raise Refusal("busy")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(threads or self._threads, job)
        finally:
            self._waiting -= 1

    async def _body(self, request: Request) -> dict[str, Any]:
        content = b""
        try:
            async for chunk in request.stream():
                if len(content := content + chunk) > self._limits.message_bytes:
                    raise Refusal("too-large")
            body = json.loads(content)
        except (ValueError, RecursionError, ClientDisconnect):
            raise Refusal("malformed") from None
        if not isinstance(body, dict):
            raise Refusal("malformed")
        return body

    async def listing(self, _: Request) -> Response:
        return JSONResponse(await self._in_thread(self._shelf.listing))

    async def cover(self, request: Request) -> Response:
        def draw() -> object:
            game = self._shelf.game(request.path_params["game"])
            return game and game.cover

        return JSONResponse(await self._in_thread(draw, self._drawing))

    async def choose(self, request: Request) -> Response:
        actions: dict[str, Callable[[Choice], object]] = {
            "choice": Choice.described,
            "forecast": forecast,
            "table": lambda choice: self.hall.new_table(choice.checked),
        }
        body, game, act = await self._body(request), request.path_params["game"], request.path_params["action"]
        if act not in actions:
            raise Refusal("no-game")
        return JSONResponse(await self._in_thread(lambda: actions[act](chosen(self._shelf, game, body))))

    async def join(self, request: Request) -> Response:
        code = re.sub("[^A-Z0-9]", "", str((await self._body(request)).get("code")).upper())
        if not self._guesses.has():
            raise Refusal("too-fast")
        if not (token := self.hall.store.token_of(code)):
            self._guesses.spend()
            raise Refusal("no-table")
        return JSONResponse({"table": token})

    def invite(self, socket: WebSocket, token: str, code: str) -> object:
        """The link has the address at which this device came in, unless only this machine knows it by that."""
        is_proxied = not self._address.startswith("http:") or socket.url.hostname in _LOCAL
        base = self._address if is_proxied else f"http://{socket.url.netloc}/"
        link = f"{base}table#{token}"
        is_local = any(base.startswith((f"http://{host}:", f"http://[{host}]:")) for host in _LOCAL)
        return {"type": "invite", "base": base, "link": link, "code": code, "qr": _qr_code(link), "is_local": is_local}


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(border=2, light="#fff", omitsize=True)


async def _refused(_: Request, error: Exception) -> Response:
    reason = error.reason if isinstance(error, Refusal) else "not-kept"
    return JSONResponse(
        {"type": "refused", "reason": reason}, _STATUS.get(reason, 400 if reason == "malformed" else 503)
    )


async def _faulty(_: Request, error: Exception) -> Response:
    assert isinstance(error, RulesError)
    return JSONResponse({"type": "refused", "reason": "faulty", "faults": fault_data(error.diagnostics)}, 422)
