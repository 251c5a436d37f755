"""Servers on this machine's loopback, and devices that talk to them."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

from support import ROOT
from websockets.sync.client import connect

from patamat.cli.server import listening
from patamat.cli.server.app import application
from patamat.cli.server.limits import Limits
from patamat.cli.server.tables.store import Store
from patamat.cli.web.shelf import Shelf

PATIENCE = 120
ANSWERS = {"choose": "move", "roll": "roll", "pass": "ready"}


@contextmanager
def running(data, paths, url=None, **limits):
    """A server in this process, with only these files on its shelf. It gives its address."""
    limits = Limits(**{"messages_a_second": 100_000} | limits)
    listener = listening.open_port(listening.LOOPBACK, 0)
    address = listening.address_of(listener)
    app = application(Shelf(paths, with_shipped=False), Store(data), url or address, None, limits)
    server = listening.configured(app, limits, url=url)
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def started(*arguments, **details):
    """The real command. It gives the process and the address that it printed."""
    command = [sys.executable, "-m", "patamat", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=ROOT, **pipes, **interruptible, **details) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=PATIENCE)
    assert server.returncode in (0, -signal.SIGKILL), errors
    assert "Traceback" not in errors, errors


def fetch(address, route, body=None, **headers):
    """The status, and the answer: as data if it is JSON."""
    connection = HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    content = body if body is None or isinstance(body, str) else json.dumps(body)
    connection.request("GET" if body is None else "POST", f"/{route}", content, headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    with suppress(ValueError):
        return response.status, json.loads(text)
    return response.status, text


def socket_to(address, **details):
    """It stays open until it is closed, or its server stops."""
    details |= {"max_size": None, "max_queue": None, "proxy": None, "open_timeout": PATIENCE}
    return connect(f"ws{address[4:]}socket", **details).__enter__()


class Phone:
    def __init__(self, address, table, device=None):
        self.address, self.token, self.socket = address, table, socket_to(address)
        #: All that it was sent, as it was on the wire; and the last message of each type.
        self.wire, self.last = [], {}
        self.send("hello", table=table, device=device)
        self.device = self.until("welcome")["device"]
        self.catch_up()

    def send(self, kind, **details):
        self.socket.send(json.dumps({"type": kind, **details}))

    def receive(self):
        message = json.loads(text := self.socket.recv(PATIENCE))
        if message["type"] not in ("pong", "welcome"):
            self.wire.append(text)
        self.last[message["type"]] = message
        return message

    def until(self, kind, test=lambda _: True):
        while (message := self.receive())["type"] != kind or not test(message):
            pass
        return message

    def catch_up(self):
        self.send("ping")
        self.until("pong")

    def ask(self, kind, **details):
        """Gives the reason if it is refused."""
        self.catch_up()
        self.last.pop("refused", None)
        self.send(kind, **{"version": self.version} | details)
        self.catch_up()
        return self.last.get("refused", {}).get("reason")

    @property
    def version(self):
        return self.last.get("update", {}).get("version")

    @property
    def prompt(self):
        return self.last["update"]["prompt"]

    def again(self, address=None):
        self.socket.close()
        return Phone(address or self.address, self.token, self.device)


def sit_down(address, game, robots=(), **choice):
    """Opens a table, and starts its game. The last seats are the robots', and each other has a phone."""
    status, tokens = fetch(address, f"shelf/{game}/table", choice)
    assert status == 200, tokens
    host = Phone(address, **tokens)
    seats = [each["seat"] for each in host.last["table"]["seats"]]
    phones = [host, *(Phone(address, host.token) for _ in seats[1 + len(robots) :])]
    for phone, seat in zip(phones, seats, strict=False):
        assert phone.ask("sit", seat=seat, name=f"Name of {seat}") is None
    for robot, seat in zip(robots, seats[len(phones) :], strict=True):
        assert host.ask("give", seat=seat, robot=robot) is None
    assert host.ask("start") is None
    return phones


def next_to_act(phones):
    """Waits until robots and chance have moved, and all have been told. None once the game is over."""
    first, seats = phones[0], {phone.last["table"]["seats"].index(it): phone for phone in phones for it in _own(phone)}
    first.catch_up()
    names = {first.last["table"]["seats"][index]["seat"]: phone for index, phone in seats.items()}
    while True:
        if first.prompt["kind"] in ("over", "broken"):
            return None
        if phone := names.get(first.prompt["seat"]):
            while (phone.version or 0) < first.version:
                phone.receive()
            if phone.prompt["kind"] in ANSWERS:
                return phone
        first.until("update")


def _own(phone):
    return [seat for seat in phone.last["table"]["seats"] if seat["is_mine"]]


def play(phones, choose, most):
    """Answers at most so many prompts, and gives whether the game is over."""
    for _ in range(most):
        if not (phone := next_to_act(phones)):
            return phones[0].prompt["kind"] == "over"
        moves = [choice["move"] for choice in phone.prompt.get("choices", [])]
        phone.send(ANSWERS[phone.prompt["kind"]], version=phone.version, move=choose(moves) if moves else None)
        assert phone.until("update")
    return False
