"""Installed outside the checkout, Patamat adds one importable name and finds its games."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT


def run(*command, **details):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **details).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install") / "any folder name"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "node_modules")
    )
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "All"],
    ):
        run("git", *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_shipped_game_plays_after_installing(repository, tmp_path, source):
    pip, target = [sys.executable, "-m", "pip"], tmp_path / "site"
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        (wanted,) = tmp_path.glob("*.whl")
    run(*pip, "install", "--no-deps", "--no-compile", "--target", target, wanted)
    assert {path.name for path in target.iterdir() if path.suffix != ".dist-info"} == {"patamat", "bin"}
    assert not (target / "patamat" / "tests").exists()

    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(target)}, "input": ""}
    found = run(sys.executable, "-c", "from patamat.dsl.read.files import GAMES; print(GAMES)", **elsewhere)
    assert found.strip() == str(target.resolve() / "patamat" / "games")
    result = json.loads(run(target / "bin" / "patamat", "run", "pretahovana", "--seed", "1", "--json", **elsewhere))
    assert sorted(result["places"].values()) == [1, 2]
