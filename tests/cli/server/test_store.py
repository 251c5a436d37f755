"""Nothing is lost."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from serving import Phone, next_to_act, play, sit_down
from support import GAMES, ROOT, cli

from patamat.cli.server.tables.store import FILE_NAME, VERSION, Store
from patamat.interpreter.play import saves

FROZEN = ROOT / "tests" / "frozen" / "store-1"


def test_a_table_goes_on_with_its_own_copy_of_its_rules(serve, tmp_path):
    path = shutil.copy(GAMES / "classics" / "pig.rules", tmp_path / "mine.rules")
    with serve([path]) as address:
        phones = sit_down(address, "mine")
        play(phones, min, 5)
        before = next_to_act(phones)
    path.unlink()
    with serve([]) as address:
        after = before.again(address)
        assert [after.last["update"][key] for key in ("version", "view", "prompt")] == [
            before.last["update"][key] for key in ("version", "view", "prompt")
        ]
        assert after.ask("move", move="stop", version=after.version - 1) == "stale"
        assert after.ask("move", move="stop") is None


def test_a_move_that_cannot_be_kept_is_not_acknowledged(serve, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with serve() as address:
        first, _ = sit_down(address, "tic-tac-toe")
        version = first.version
        with monkeypatch.context() as patch:
            patch.setattr(Store, "write", full)
            first.send("move", version=version, move="place a1")
            assert first.receive() == {"type": "refused", "reason": "not-kept"}
        first = first.again()
        assert (first.version, len(first.prompt["choices"])) == (version, 9)


def test_the_store_of_the_first_version_opens(serve, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(FROZEN / FILE_NAME, tmp_path / "data")
    expected = json.loads((FROZEN / "table.json").read_text(encoding="utf-8"))
    with serve([], kept_seconds=1e12) as address:
        phones = [Phone(address, expected["table"], device) for device in expected["devices"]]
        assert [[seat["name"], seat["places"]] for seat in phones[0].last["table"]["seats"]] == expected["seats"]
        assert phones[0].ask("save", game=0) is None
        assert saves.loads(phones[0].last["save"]["text"].encode()).state().over
        assert play(phones, min, 1000)
        assert phones[0].ask("save", game=1) is None
        moves = json.loads(phones[0].last["save"]["text"])["moves"]
        assert moves[: len(expected["moves"])] == expected["moves"]


@pytest.mark.parametrize("damage", ["later", "foreign", "garbled"])
def test_a_store_that_cannot_be_read_is_left_as_it_is(tmp_path, damage):
    Store(tmp_path).close()
    with closing(sqlite3.connect(path := tmp_path / FILE_NAME)) as database:
        database.execute(f"PRAGMA {'application_id' if damage == 'foreign' else 'user_version'} = {VERSION + 1}")
    if damage == "garbled":
        path.write_bytes(b"not a database" * 100)
    content = path.read_bytes()
    with pytest.raises(OSError, match={"later": "version 2", "foreign": "not Patamat's"}.get(damage, "not a database")):
        Store(tmp_path)
    assert path.read_bytes() == content


def test_two_servers_do_not_share_a_store(tmp_path):
    with closing(Store(tmp_path)):
        done = cli("serve", "--port", 0, "--data", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "another server is using it" in done.stderr
