"""Plays on a Dask cluster. Each batch carries the rules, so a worker needs Patamat but no files."""

import asyncio
import logging
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any, cast

from patamat.interpreter.compiler import Compiled
from patamat.interpreter.extras import require
from patamat.interpreter.host import patamat_version
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Simulator, SimulatorFactory
from patamat.interpreter.simulation.tally import GameFailed, Plan, Tally

CONNECT_SECONDS, WORKER_SECONDS = 10, 60
_INSTALL = 'On each worker, run `pip install ".[cluster]"` in a clone of the same commit.'
_loading, _thread = threading.Lock(), threading.local()


class ClusterError(Exception):
    """The cluster cannot play the games. The message says why."""


class Cluster:
    batch_seconds = 0.5

    def __init__(self, game: Game, plan: Plan, address: str) -> None:
        require("distributed", "cluster", "--scheduler")
        import distributed

        game.start()  # a fault before the first move is found here, where the files have their paths
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # what goes wrong is said once, by us
        self._job, self._address = pickle.dumps((game, plan)), address
        self._threads, self._asked = 0, 0.0
        connect: Any = distributed.Client
        try:
            # A client that fails to start is slow and loud to clean up, so the scheduler is greeted without one.
            theirs = asyncio.run(asyncio.wait_for(_greet(address), CONNECT_SECONDS))
        except Exception as error:  # each of Dask's transports has errors of its own
            reason = str(error).removesuffix(".") or f"it did not answer in {CONNECT_SECONDS} seconds"
            advice = "`dask scheduler` prints its address, which looks like tcp://HOST:8786."
            raise ClusterError(f"cannot reach a Dask scheduler at `{address}`: {reason}. {advice}") from None
        if theirs != (ours := version("distributed")):
            message = f"the scheduler at `{address}` has Dask {theirs}, and this machine has {ours}"
            raise ClusterError(f"{message}. Dask needs the same version on every machine.")
        self._client = self._ask(partial(connect, address, timeout=CONNECT_SECONDS, set_as_default=False))

    def count(self) -> int:
        if time.monotonic() - self._asked > 1:
            self._threads, self._asked = sum(self._ask(self._client.nthreads).values()), time.monotonic()
        return max(self._threads, 1)

    def submit(self, first: int, end: int) -> Callable[[], Tally]:
        batch = pickle.dumps(_Batch(patamat_version(), self._job, first, end))
        send = partial(self._client.submit, pickle.loads, batch, pure=False, priority=-first)
        return partial(self._ask, partial(self._wait, self._ask(send)))

    def _wait(self, future: Any) -> Tally:
        """Dask hands a lost worker's batches to another, if there is one."""
        last_seen = time.monotonic()
        while True:
            try:
                tally: Tally = future.result(timeout=1)
                return tally
            except TimeoutError:
                self.count()
                if self._threads:
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > WORKER_SECONDS:
                    message = f"the scheduler at `{self._address}` has had no worker for {WORKER_SECONDS} seconds"
                    raise ClusterError(f"{message}; start one with `dask worker {self._address}`") from None

    def _ask(self, question: Callable[[], Any]) -> Any:
        try:
            return question()
        except (GameFailed, ClusterError):
            raise
        except ImportError as error:
            raise ClusterError(f"a worker lacks this version of Patamat, or part of it ({error}). {_INSTALL}") from None
        except (Exception, CancelledError) as error:  # whatever a worker or the connection raises arrives here
            reason = f"{type(error).__name__}: {str(error).strip()}"
            hint = "Is it still running, with the same versions of Dask and Patamat on each worker?"
            raise ClusterError(f"the cluster at `{self._address}` failed ({reason}). {hint}") from None

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)


async def _greet(address: str) -> str:
    """Gives the scheduler's version of Dask."""
    from distributed import Security, rpc

    security, channel_to = cast("Any", Security)(), cast("Any", rpc)
    async with channel_to(address, connection_args=security.get_connection_args("client")) as channel:
        if (kind := (await channel.identity())["type"]) != "Scheduler":
            raise ValueError(f"that is a {kind}")
        return str((await channel.versions())["packages"]["distributed"])


@dataclass(frozen=True)
class _Batch:
    """Unpickling it plays it. So a worker imports Patamat within a task, whose errors Dask reports.

    Were `play_batch` itself the task, a worker without Patamat would fail to read it, and Dask would wait for ever.
    """

    version: str
    job: bytes
    first: int
    end: int

    def __reduce__(self) -> tuple[Any, ...]:
        return play_batch, (self.version, self.job, self.first, self.end)


def play_batch(wanted_version: str, job: bytes, first: int, end: int) -> Tally:
    """Runs on a worker. Each of its threads keeps the simulators of the last job: a pickled game and plan."""
    if patamat_version() != wanted_version:
        raise ClusterError(f"a worker has Patamat {patamat_version()}, and this machine {wanted_version}. {_INSTALL}")
    if getattr(_thread, "job", None) != job:
        with _loading:
            game, plan = pickle.loads(job)
            # A simulator reserves memory in its game's layout, so it does not share the game that is kept loaded.
            _thread.factory, _thread.simulators = SimulatorFactory(Compiled(game._checked), plan), {}
        _thread.job = job
    simulators: dict[Mode, Simulator] = _thread.simulators
    if (mode := _thread.factory.mode_for(first)) not in simulators:
        with _loading:
            simulators[mode] = _thread.factory.simulator(mode)
    return simulators[mode].play(first, end)
