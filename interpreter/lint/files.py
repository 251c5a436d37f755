"""Checks many files, on all cores, and each part through the games that use it."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from patamat.dsl.diagnostics import RulesError, warning
from patamat.dsl.merge.layers import Layer, stack
from patamat.dsl.read.files import SUFFIX, Finder
from patamat.dsl.read.yaml_reader import read
from patamat.dsl.wording import counted
from patamat.interpreter.lint.game import check_game
from patamat.interpreter.lint.request import Request
from patamat.interpreter.lint.verdict import IDLE, Verdict, each_once, identity, real_path
from patamat.interpreter.lint.waivers import waived, waivers_of

Progress = Callable[[int, int], None]
_MOST_PROCESSES = 61  # that Windows can wait for
_NOT_OURS = ("node_modules", "site-packages", "__pycache__")


def _is_rules_file(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIX)


def rules_files(folder: Path, is_wanted: Callable[[Path], bool] = _is_rules_file) -> list[str]:
    """Those in the folder and below it, but not in hidden folders or installed packages."""
    found = []
    for here, folders, files in os.walk(folder, onerror=_give_up):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_OURS]
        found += [str(Path(here, name)) for name in files if name[0] != "." and is_wanted(Path(here, name))]
    return sorted(found)


def _give_up(error: OSError) -> None:
    raise error


def check_files(
    paths: Sequence[str], request: Request, jobs: int = 1, progress: Progress = lambda done, total: None
) -> list[Verdict]:
    """One verdict for each path, in their order, whatever the number of jobs."""
    finder = request.finder
    parts = {path: layer for path in paths if (layer := _part(path, finder))}
    games = {real_path(path): path for path in paths if path not in parts}
    users = {path: _users(part, list(games.values()), finder) for path, part in parts.items()}
    games = {real_path(user): user for found in users.values() for user in found} | games
    verdicts = {}
    for game, verdict in zip(games, _check_all(list(games.values()), request, jobs), strict=True):
        verdicts[game] = verdict
        progress(len(verdicts), len(games))
    return [
        _through_users(path, parts[path], [verdicts[real_path(user)] for user in users[path]])
        if path in parts
        else _without_idle_parts(verdicts[real_path(path)])
        for path in paths
    ]


def _check_all(paths: list[str], request: Request, jobs: int) -> Iterator[Verdict]:
    check = partial(check_game, request=request)
    if min(jobs, len(paths)) < 2:
        yield from map(check, paths)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    strangers, done = set(active_children()), 0
    with ProcessPoolExecutor(min(jobs, len(paths), _MOST_PROCESSES), initializer=_serve_the_parent) as pool:
        try:
            for future in [pool.submit(check, path) for path in paths]:
                yield future.result()
                done += 1
        except BrokenProcessPool:
            message = f"a process was killed while checking `{paths[done]}` or a later file"
            raise ChildProcessError(f"{message}. If memory ran out, try --jobs 1.") from None
        except BaseException:
            for worker in set(active_children()) - strangers:  # or leaving the block would wait for their files
                worker.terminate()
            raise


def _serve_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    from multiprocessing import parent_process

    def end_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()


def _part(path: str, finder: Finder) -> Layer | None:
    try:
        source = finder.open(path, None)
        layer = Layer(source, read(source)) if "part" in source.text else None
    except RulesError:
        return None  # checking it as a game will say what is wrong
    return layer if layer and layer.is_part else None


def _users(part: Layer, games: list[str], finder: Finder) -> list[str]:
    """Among the files being checked, those beside the part, and those in the folder above it."""
    folder = Path(part.source.path).parent
    near = [os.path.normpath(path) for at in (folder, folder / "..") for path in sorted(at.glob(f"*{SUFFIX}"))]
    candidates = {real_path(path): path for path in (*near, *games)}
    return [path for path in candidates.values() if not _part(path, finder) and _uses(path, part, finder)]


def _uses(path: str, part: Layer, finder: Finder) -> bool:
    try:
        if "use" not in finder.open(path, None).text:
            return False
        (main,), layers = stack(path, (), finder)
    except RulesError as error:
        return any(real_path(found.file) == real_path(part.source.path) for found in error.diagnostics)
    inherited = main.base.lineage() if main.base else []
    return any(real_path(each.source.path) == real_path(part.source.path) for each in layers if each not in inherited)


def _through_users(path: str, part: Layer, users: list[Verdict]) -> Verdict:
    """A part has the errors that any user shows in it, and the warnings that all of them show."""
    if not users:
        return _alone(path, part)
    own = real_path(part.source.path)
    inside = [[found for found in user.diagnostics if real_path(found.file) == own] for user in users]
    in_all = set.intersection(*({identity(found) for found in each} for each in inside))
    kept = [found for each in inside for found in each if found.code not in IDLE or identity(found) in in_all]
    # A name that the part no longer gives shows as an error in its user.
    kept += [found for user in users for found in user.diagnostics if found.severity == "error"]
    return Verdict(path, each_once(kept), [f"a part, checked through {counted(len(users), 'game')}"])


def _alone(path: str, part: Layer) -> Verdict:
    message = "No game here uses this part, so its sentences were not checked. Check it together with a game that does."
    found = [warning("unused", (part.root.get("part") or part.root).span, message, part.name)]
    try:
        return Verdict(path, waived(found, waivers_of([part]), None))
    except RulesError as error:
        return Verdict(path, [*found, *error.diagnostics])


def _without_idle_parts(verdict: Verdict) -> Verdict:
    """A game need not use all that a part offers."""
    parts = set(map(real_path, verdict.parts))
    kept = [found for found in verdict.diagnostics if found.code not in IDLE or real_path(found.file) not in parts]
    return replace(verdict, diagnostics=kept)
