"""How long a move takes at a busy server, beside an idle one; its memory; and whether a killed one has lost a move.

    python tests/benchmarks/serving.py [--tables 200] [--seconds 60] [--games clovece,kvarteto]

It starts a server of its own on the loopback. Each table has four sockets, and makes a move a second.
"""

import argparse
import asyncio
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import connect

GAMES = "clovece,kvarteto,domino,pexeso,vylet,uklid,napij-se,michacka"
PATIENCE = 120
MOST_TABLES, MOST_SECONDS, IDLE_MOVES = 400, 600, 40


def new_table(address, game):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", f"/shelf/{game}/table", '{"players": 4}')
        return json.load(connection.getresponse())


class Phone:
    def __init__(self, table, socket):
        self.table, self.socket, self.last = table, socket, {}

    async def listen(self):
        async for text in self.socket:
            if not text.startswith('{"type":"game"'):
                message = json.loads(text)
                self.last[message["type"]] = message
                self.heard_at = time.perf_counter()
                self.table.heard.set()

    async def send(self, kind, **details):
        await self.socket.send(json.dumps({"type": kind, **details}))

    @property
    def update(self):
        return self.last.get("update", {"version": -1, "prompt": {"kind": "wait"}})


class Table:
    def __init__(self, seed):
        self.rng, self.heard, self.phones, self.listeners = random.Random(seed), asyncio.Event(), [], []
        #: Each move that was acknowledged, by the number of its game; None for a throw, whose outcome is the server's.
        self.made = {}

    async def until(self, test):
        async with asyncio.timeout(PATIENCE):
            while not (found := test()):
                assert not any("refused" in it.last for it in self.phones), [
                    it.last.get("refused") for it in self.phones
                ]
                self.heard.clear()
                await self.heard.wait()
        return found

    async def open(self, address, game):
        tokens = await asyncio.to_thread(new_table, address, game)
        self.token = tokens["table"]
        for seat in range(4):
            socket = await connect(f"ws{address[4:]}socket", max_size=None, proxy=None, ping_interval=None)
            self.phones.append(phone := Phone(self, socket))
            self.listeners.append(asyncio.create_task(phone.listen()))
            await phone.send("hello", table=self.token, device=None if seat else tokens["device"])
            seats = (await self.until(lambda phone=phone: phone.last.get("table")))["seats"]
            assert len(seats) == 4, f"{game} is not for four"
            await phone.send("sit", seat=seats[seat]["seat"], name=f"Player {seat + 1}")
        await self.start()

    async def start(self):
        host = self.phones[0]
        await self.until(lambda: host.last["table"]["may_start"])
        version = host.update["version"]
        await host.send("start")
        await self.until(lambda: all(phone.update["version"] > version for phone in self.phones))

    def asked(self):
        latest = max(phone.update["version"] for phone in self.phones)
        current = (phone for phone in self.phones if phone.update["version"] == latest)
        return next((phone for phone in current if phone.update["prompt"]["kind"] != "wait"), None)

    async def move(self):
        """The seconds from sending a move to the update that answers it."""
        while (phone := await self.until(self.asked)).update["prompt"]["kind"] == "over":
            await phone.send("rematch")
            await self.start()
        version, choices = phone.update["version"], phone.update["prompt"].get("choices")
        move, game = choices and self.rng.choice(choices)["move"], phone.last["table"]["game"]
        began = time.perf_counter()
        await phone.send("move" if move else "roll", version=version, move=move)
        await self.until(lambda: phone.update["version"] > version)
        self.made.setdefault(game, []).append(move)
        return phone.heard_at - began

    async def play(self, begin, seconds):
        """By the clock: a table that falls behind does not play more slowly, and its delay is counted."""
        trips = []
        for due in (begin + second for second in range(seconds)):
            await asyncio.sleep(due - time.perf_counter())
            if time.perf_counter() > begin + seconds + PATIENCE:
                break
            trips.append(max(0, time.perf_counter() - due) + await self.move())
        return trips

    def lost_moves(self, database):
        lost = 0
        for game, made in self.made.items():
            query = "SELECT move FROM moves JOIN tables ON id = table_id WHERE token = ? AND game = ? ORDER BY number"
            kept = (move for (move,) in database.execute(query, (self.token, game)).fetchall())
            lost += sum(not any(move in (None, it) for it in kept) for move in made)
        return lost


async def measure(server, address, games, count, seconds):
    process, tables = psutil.Process(server.pid), [Table(seed) for seed in range(count)]
    for number, table in enumerate(tables):
        await table.open(address, games[number % len(games)])
    print(f"{count} tables of four are seated.", file=sys.stderr)
    idle = []
    for _ in range(IDLE_MOVES):
        for table in tables[: len(games)]:
            idle.append(await table.move())
            await asyncio.sleep(0.02)
    began, cpu, own_cpu, memory = time.perf_counter(), sum(process.cpu_times()[:2]), time.process_time(), 0
    playing = asyncio.gather(*(table.play(began + at / count, seconds) for at, table in enumerate(tables)))
    while not playing.done():
        memory = max(memory, process.memory_info().rss)
        await asyncio.wait([playing], timeout=0.5)
    busy, took = [trip for trips in playing.result() for trip in trips], time.perf_counter() - began
    cpu, own_cpu = sum(process.cpu_times()[:2]) - cpu, time.process_time() - own_cpu
    server.kill()
    for listener in (listener for table in tables for listener in table.listeners):
        with suppress(Exception):
            await listener
    for name, trips in (("idle", idle), ("busy", busy)):
        cuts = [1000 * cut for cut in quantiles(trips, n=20)]
        print(f"{name}: {len(trips):,} moves; round trip: median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms")
    print(f"busy over idle, at the 95th percentile: {quantiles(busy, n=20)[18] / quantiles(idle, n=20)[18]:.1f}")
    print(f"{len(busy) / took:.0f} moves a second; most resident memory {memory / 1e6:.0f} MB")
    print(f"CPU for a move: server {1000 * cpu / len(busy):.1f} ms, this program {1000 * own_cpu / len(busy):.1f} ms")
    return tables


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=200, choices=range(1, MOST_TABLES + 1), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(2, MOST_SECONDS + 1), metavar="N")
    parser.add_argument("--games", default=GAMES)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "patamat", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                tables = asyncio.run(measure(server, address, asked.games.split(","), asked.tables, asked.seconds))
            finally:
                server.kill()
        with closing(sqlite3.connect(Path(data, "tables.sqlite"))) as database:
            lost = sum(table.lost_moves(database) for table in tables)
    print(f"acknowledged moves that were not in the store after kill -9: {lost}")
    sys.exit(bool(lost))


if __name__ == "__main__":
    main()
