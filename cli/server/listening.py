"""Opens the server's port, works out its address, and runs it until Ctrl-C."""

import errno
import logging
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from patamat.cli.server.guard import Guard
from patamat.cli.server.limits import Limits

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_PING_SECONDS = 20
_SWITCH_SECONDS = 0.001


def open_port(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OSError(
                errno.EADDRINUSE, "something else listens there; try another --port", f"port {port}"
            ) from None
        raise OSError(errno.EADDRNOTAVAIL, "this machine cannot listen there", f"{host}:{port}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    listener.listen(socket.SOMAXCONN)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = likeliest_address(
            it.ip for adapter in ifaddr.get_adapters() for it in adapter.ips if isinstance(it.ip, str)
        )
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def likeliest_address(addresses: Iterable[str]) -> str:
    """Of this machine's, the one that a phone can reach. Homes use 192.168, and containers and VPNs mostly the rest."""
    usable = [it for it in map(IPv4Address, addresses) if not (it.is_loopback or it.is_link_local)]
    rank = {192: 0, 10: 1}
    return str(min(usable, key=lambda it: rank.get(it.packed[0], 2) if it.is_private else 3, default=LOOPBACK))


def configured(app: ASGIApp, limits: Limits, host: str = LOOPBACK, url: str | None = None) -> uvicorn.Server:
    machine = socket.gethostname()
    config = uvicorn.Config(
        Guard(app, [host, machine, f"{machine.partition('.')[0]}.local"], url),
        log_level="error",
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,  # it costs each socket more memory than its whole table
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        timeout_graceful_shutdown=2,
        server_header=False,
    )
    return uvicorn.Server(config)


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Ends the process: an ordinary exit would wait for robots that are still thinking."""
    sys.setswitchinterval(_SWITCH_SECONDS)  # so that checking a game in one thread does not slow the tables
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * Limits.connections), hard))
    # Requests that are cut short by Ctrl-C are no news.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    with suppress(KeyboardInterrupt):
        server.run([listener])
    sys.stdout.flush()
    os._exit(0)
