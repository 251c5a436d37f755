"""Serves a game's page to this machine alone, and builds it anew when a watched rules file changes."""

import hashlib
import threading
import webbrowser
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import typer

from patamat.cli.presentation.plain_text import plain
from patamat.cli.presentation.scene.markup import tag
from patamat.cli.web.document import document
from patamat.cli.web.page import page_of
from patamat.cli.web.settings import settings_of
from patamat.dsl.checker.declare.seats import seatings
from patamat.dsl.diagnostics import Diagnostic, RulesError, Source, Span
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.read.files import Disk, Finder
from patamat.dsl.wording import listed

LOOPBACK = "127.0.0.1"


class WatchedPage:
    """The page of the rules as they are on disk now; or else their faults."""

    def __init__(self, build: Callable[[Finder], str]) -> None:
        self._build, self._lock = build, threading.Lock()
        self._read: list[tuple[str, Span | None, Source | None]] = []
        self._page = ""

    def open(self, name: str, asked_at: Span | None) -> Source:
        """As a `Finder`, it notes what the build asks for. So a file that is missing is watched too."""
        self._read.append((name, asked_at, _source_or_none(name, asked_at)))
        return Disk().open(name, asked_at)

    def __call__(self) -> str:
        with self._lock:
            if not self._page or any(_source_or_none(name, at) != source for name, at, source in self._read):
                self._read = []
                try:
                    self._page = self._build(self)
                except RulesError as error:
                    self._page = _faults_page(error.diagnostics)
            return self._page


def _source_or_none(name: str, asked_at: Span | None) -> Source | None:
    try:
        return Disk().open(name, asked_at)
    except RulesError:
        return None


def _faults_page(diagnostics: Sequence[Diagnostic]) -> str:
    def shown(fault: Diagnostic) -> str:
        line, start = fault.span.source.text.split("\n")[fault.line - 1], len(fault.span.before)
        end = start + fault.span.end - fault.span.start
        excerpt = tag("pre", line[:start], tag("mark", line[start:end]), line[end:]) if line else None
        return tag("section", tag("h2", f"{Path(fault.file).name}:{fault.line}"), excerpt, tag("p", fault.message))

    advice = tag("p", "Mend the file and save it, and the game will be back.")
    body = tag("main", tag("h1", "The rules have a fault"), map(shown, diagnostics), advice, class_="faults")
    return document("The rules have a fault", body, ["watch.js"], None, talks_to_server=True)


def server_for(page: Callable[[], str]) -> ThreadingHTTPServer:
    """`/` is the page. `/stamp` changes whenever the page does, and the page carries its own."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site's name may be pointed at this address, but it cannot hide in the Host header.
            if self.headers["Host"] not in (f"{host}:{server.server_port}" for host in (LOOPBACK, "localhost")):
                return self.send_error(HTTPStatus.FORBIDDEN)
            if self.path not in ("/", "/stamp"):
                return self.send_error(HTTPStatus.NOT_FOUND)
            content = page().encode("utf-8", "replace")
            stamp = hashlib.sha256(content).hexdigest().encode()
            body = stamp if self.path == "/stamp" else content.replace(b"<body>", b'<body data-stamp="%s">' % stamp, 1)
            with suppress(ConnectionError):
                self.send_response(HTTPStatus.OK)
                self.send_header("Content-Type", f"text/{'html' if self.path == '/' else 'plain'}; charset=utf-8")
                self.send_header("Content-Length", str(len(body)))
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                self.wfile.write(body)
            return None

        def log_message(self, format: str, *args: object) -> None:
            """The terminal stays quiet."""

    server = ThreadingHTTPServer((LOOPBACK, 0), Handler)
    return server


def _check_seats(seats: Mapping[str, str], rules: Rules) -> None:
    known = {seat: None for seating in seatings(rules.root).values() for seat in seating}
    for seat in seats.keys() - known:
        message = f"this game has no seat `{seat}`. It has {listed(known, 'and')}."
        raise typer.BadParameter(plain(message), param_hint="--seat")


def open_in_browser(
    game: str,
    house: Sequence[str] = (),
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    *,
    seats: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    seed: int | None = None,
    lang: str | None = None,
    watch: bool = False,
) -> None:
    """Prints the page's address, opens it, and serves it until Ctrl-C."""

    def build(finder: Finder) -> str:
        settings = settings_of(merge(game, house, finder), players, options)
        return page_of(settings, language=lang, seats=seats, names=names, seed=seed, watch=watch)

    with suppress(*[RulesError] * watch):
        _check_seats({**(seats or {}), **(names or {})}, merge(game, house))
    fixed = None if watch else build(Disk())
    with server_for((lambda: fixed) if fixed else WatchedPage(build)) as server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(address, flush=True)
        typer.echo("Open this address if no browser appears. Ctrl-C stops serving it.", err=True)
        # A browser that runs in the terminal returns only when it is closed, and must be served meanwhile.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
