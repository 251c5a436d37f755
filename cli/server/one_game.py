"""`run --web` and `--watch`: one game's offline page for this machine alone, built anew when its rules change."""

import hashlib
import threading
import webbrowser
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import typer
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from patamat.cli.server import listening
from patamat.cli.server.limits import Limits
from patamat.cli.web.page import shell_page
from patamat.cli.web.shelf import fault_data, last_change
from patamat.dsl.diagnostics import Diagnostic, RulesError, Source, Span
from patamat.dsl.look.images import files_named
from patamat.dsl.read.files import Disk, Finder
from patamat.dsl.read.yaml_reader import read

Build = Callable[[Finder], str]
#: The errors that `check` finds: with play or without.
Check = Callable[[bool], Sequence[Diagnostic]]


class _Edition:
    """The page of the rules as they were on disk at one moment; or else of their faults."""

    def __init__(self, build: Build, check: Check | None, language: str | None) -> None:
        self._read: list[tuple[str, Span | None, Source | None]] = []
        self._images: dict[Path, object] = {}
        self._check, self._is_faulty = check, False
        try:
            page = build(self)
        except RulesError as error:
            if not check:
                raise
            self._is_faulty = True
            faults = {"faults": fault_data(check(False) or error.diagnostics)}
            page = shell_page("Patamat", ["watch.js"], faults, language, talks_to_server=True)
        self.stamp = hashlib.sha256(page.encode("utf-8", "replace")).hexdigest()
        self.page = page.replace("<body>", f'<body data-stamp="{self.stamp}">', 1).encode("utf-8", "replace")

    def open(self, name: str, asked_at: Span | None) -> Source:
        """As a `Finder`, it notes what the build asks for. So a file that is missing is watched too."""
        self._read.append((name, asked_at, _source_or_none(name, asked_at)))
        source = Disk().open(name, asked_at)
        self._images |= {path: last_change(path) for path in files_named(read(source))}
        return source

    @property
    def is_outdated(self) -> bool:
        return bool(self._check) and (
            any(_source_or_none(name, at) != source for name, at, source in self._read)
            or any(last_change(path) != change for path, change in self._images.items())
        )

    @cached_property
    def faults_in_play(self) -> object:
        """Such as an example that fails. They take longer to find, so the page asks once it is up."""
        return fault_data(self._check(True)) if self._check and not self._is_faulty else []


def _source_or_none(name: str, asked_at: Span | None) -> Source | None:
    try:
        return Disk().open(name, asked_at)
    except RulesError:
        return None


def open_in_browser(build: Build, check: Check | None, language: str | None) -> None:
    """Prints the page's address, opens it, and serves it until Ctrl-C. With a `check`, the rules are watched."""
    edition, lock = _Edition(build, check, language), threading.Lock()

    def latest() -> _Edition:
        nonlocal edition
        with lock:
            edition = _Edition(build, check, language) if edition.is_outdated else edition
            return edition

    def answer(request: Request) -> Response:
        if request.url.path == "/faults":
            return JSONResponse(latest().faults_in_play)
        return HTMLResponse(latest().page) if request.url.path == "/" else PlainTextResponse(latest().stamp)

    app = Starlette(routes=[Route(path, answer) for path in ("/", "/stamp", "/faults")])
    listener = listening.open_port(listening.LOOPBACK, 0)
    print(address := listening.address_of(listener), flush=True)
    typer.echo("Open this address if no browser appears. Ctrl-C stops serving it.", err=True)
    # A browser that runs in the terminal returns only when it is closed, and must be served meanwhile.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    listening.run(listening.configured(app, Limits()), listener)
