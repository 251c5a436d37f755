"""Writes a user's files whole or not at all, and never over an unrelated one without asking."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from patamat.cli.presentation.phrases.catalogue import choose_language, say
from patamat.cli.presentation.plain_text import plain

_LOOKED_AT = 64_000_000  # bytes of an existing file


def claim(path: Path, is_ours: Callable[[bytes], bool] = lambda _: False, language: str | None = None) -> None:
    """Returns if `path` may be written: it is new or empty, `is_ours` knows its content, or the user agrees."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder", str(path))
    if not path.is_file():
        return
    with path.open("rb") as file:
        content = file.read(_LOOKED_AT)
    if content and not is_ours(content) and not _agrees(path, language or choose_language()):
        reason = "it holds something else, so I left it as it is; choose another name, or delete it first"
        raise FileExistsError(errno.EEXIST, reason, str(path))


def _agrees(path: Path, language: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(plain(say(language, "terminal", "overwrite", file=path)), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().casefold() in say(language, "terminal", "yes").split()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Whatever stops it, the file is either as it was or complete. An `OSError` names `path`."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced by a file
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: str | bytes, is_ours: Callable[[bytes], bool] = lambda _: False) -> None:
    claim(path, is_ours)
    write_atomically(path, content)
