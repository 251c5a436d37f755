"""A real Dask cluster on the loopback address."""

import json
import os
import signal
import socket
import sys
from contextlib import closing

import pytest
from distributed import Client, LocalCluster
from support import GAMES, cli, game, write

import patamat
from patamat.interpreter.simulation import cluster
from patamat.interpreter.simulation.scheduling import play_all
from patamat.interpreter.simulation.tally import Plan, Player, Tally

LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}


@pytest.fixture(scope="module")
def address():
    with LocalCluster(n_workers=2, **LOCAL) as local:
        yield local.scheduler_address


def test_the_command_gives_the_same_figures_on_a_cluster(address):
    arguments = ["simulate", "clovece-must-capture", "--games", 3000, "--players", 3, "--seed", 9, "--json"]
    here, there = (json.loads(cli(*arguments, *where).stdout) for where in (["--jobs", 1], ["--scheduler", address]))
    assert here | {"seconds": 0} == there | {"seconds": 0}


def test_a_fault_on_a_worker_is_shown_as_at_home(address, faulty, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    here, there = cli("simulate", faulty), cli("simulate", faulty, "--scheduler", address)
    assert "at move 5: `divide`" in there.stderr and there.stderr.splitlines()[:-1] == here.stderr.splitlines()[:-1]


def test_a_worker_killed_half_way_changes_nothing(address, play, tmp_path):
    path = write(tmp_path, (GAMES / "vylet.rules").read_text(encoding="utf-8"))
    vylet, total, killed = patamat.load(path), Tally(), []
    path.unlink()  # the workers need no file
    expected = play(vylet, 200_000, seed=4, counted=150_000)
    with Client(address) as client, closing(cluster.Cluster(vylet, expected.plan, address)) as workers:
        workers.batch_seconds = 0.01
        victim, _ = client.run(os.getpid).values()

        def kill_half_way(done):
            if done >= 100_000 and not killed:
                os.kill(victim, signal.SIGKILL)
                killed.append(done)

        play_all(workers, expected.plan, total, kill_half_way)
    assert killed[0] < 150_000 and total == expected.tally


def test_a_worker_of_another_commit_is_named(address, monkeypatch):
    monkeypatch.setattr(cluster, "patamat_version", lambda: "1.0.0+other")
    plan = Plan(10, (Player(),) * 2)
    with (
        closing(cluster.Cluster(game("vylet"), plan, address)) as workers,
        pytest.raises(cluster.ClusterError, match=r"a worker has Patamat .*, and this machine 1\.0\.0\+other"),
    ):
        play_all(workers, plan, Tally())


def test_another_version_of_dask_is_not_blamed_on_the_address(address, monkeypatch):
    monkeypatch.setattr(cluster, "version", lambda _: "2020.1.0")
    with pytest.raises(cluster.ClusterError, match=r"has Dask \d.*, and this machine has 2020\.1\.0"):
        cluster.Cluster(game("vylet"), Plan(10, (Player(),) * 2), address)


def test_a_worker_without_patamat_ends_the_run():
    with LocalCluster(n_workers=1, **LOCAL) as local, Client(local) as client:
        client.run(exec, "import sys; sys.modules['patamat'] = None", {})
        done = cli("simulate", "pig", "--scheduler", local.scheduler_address, timeout=60)
    assert done.returncode == 1 and "a worker lacks this version of Patamat" in done.stderr


def test_a_cluster_with_no_worker_is_given_up(monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0)
    plan = Plan(10, (Player(),) * 2)
    with (
        LocalCluster(n_workers=0, **LOCAL) as local,
        closing(cluster.Cluster(game("vylet"), plan, local.scheduler_address)) as workers,
        pytest.raises(cluster.ClusterError, match="has had no worker"),
    ):
        play_all(workers, plan, Tally())


def test_a_wrong_address_gets_one_line():
    done = cli("simulate", "pig", "--scheduler", "tcp://127.0.0.1:port")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "tcp://HOST:8786" in done.stderr


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # taken, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(cluster.ClusterError, match=f"cannot reach a Dask scheduler at `{address}`"):
            cluster.Cluster(game("vylet"), Plan(10, (Player(),) * 2), address)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[cluster\]"'):
        cluster.Cluster(game("vylet"), Plan(10, (Player(),) * 2), "")
