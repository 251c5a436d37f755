"""Keeps other sites' pages away from the server."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    """Another site's page shows itself in `Origin`; one whose name has been pointed at this machine, in `Host`."""

    def __init__(self, app: ASGIApp, names: Collection[str], url: str | None) -> None:
        """The server answers to these names, to any IP address, and to the `url` of a proxy."""
        proxy = urlsplit(url or "")
        self._app, self._proxy = app, proxy.netloc.lower()
        self._names = {name.lower() for name in (*names, "localhost", proxy.hostname) if name}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            advice = "This server answers only its own pages, at its own address. Behind a proxy, give it --url."
            await PlainTextResponse(advice, 403)(scope, receive, send)

    def _is_ours(self, headers: Headers) -> bool:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            if (name := urlsplit(f"//{host}").hostname or "") not in self._names:
                ip_address(name)
            return origin is None or urlsplit(origin.lower()).netloc in {host, self._proxy} - {""}
        except ValueError:
            return False
