"""Finds rules files, and decodes them however they were saved."""

import codecs
import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from patamat.dsl import limits
from patamat.dsl.diagnostics import Source, Span, fault, unknown

GAMES = Path(__file__).resolve().parent.parent / "games"
SUFFIX = ".rules"


def shipped() -> dict[str, Path]:
    """The files that come with Patamat, by name. A part's name begins with `parts/`."""
    return {
        f"parts/{path.stem}" if path.parent.name == "parts" else path.stem: path
        for path in sorted(GAMES.rglob(f"*{SUFFIX}"))
    }


def normalise(text: str) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lines = unicodedata.normalize("NFC", text).replace("\u00a0", " ").split("\n")
    return "\n".join(line.rstrip(" \t") for line in lines)


def decode(data: bytes, path: str) -> Source:
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if utf16 else ["utf-8", "cp1250"]:
        try:
            return Source(path, normalise(data.decode(encoding)))
        except UnicodeDecodeError:
            continue
    raise fault("encoding", Span(Source(path, "")), "This file is not text that I can read. Save it as UTF-8.")


class Finder(Protocol):
    def open(self, name: str, asked_at: Span | None) -> Source:
        """The file that `name` means: in the file of `asked_at`, or else for the user."""


class Disk:
    """Finds a file by its path, or else among the shipped games. `unsaved` text stands in for what is on disk."""

    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        self._unsaved = {path.resolve(): text for path, text in (unsaved or {}).items()}

    def open(self, name: str, asked_at: Span | None) -> Source:
        where = asked_at or Span(Source(name, ""))
        try:
            path = self._locate(name, asked_at, where)
            if path.resolve() in self._unsaved:
                return Source(str(path), normalise(self._unsaved[path.resolve()]))
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise fault("missing-file", where, f"I cannot read `{name}`: {reason}.") from None
        if len(data) > limits.FILE_BYTES:
            raise fault("too-large", where, f"A rules file may have {limits.FILE_BYTES:,} bytes at most.")
        return decode(data, str(path))

    def _locate(self, name: str, asked_at: Span | None, where: Span) -> Path:
        folder = Path(asked_at.source.path).parent if asked_at else Path()
        asker = Path(asked_at.source.path).resolve() if asked_at else None
        for written in (name, unicodedata.normalize("NFD", name), name + SUFFIX):
            path = folder / written
            # `extends: clovece` in a file that is itself named clovece.rules means the shipped game.
            if written.removesuffix(SUFFIX) == name and written != name and path.resolve() == asker:
                continue
            if path.is_file() or path.resolve() in self._unsaved:
                short = Path(os.path.normpath(path))
                return short if short.resolve() == path.resolve() else path
        games = shipped()
        if name in games:
            return games[name]
        if (folder / name).is_dir():
            raise fault("missing-file", where, f"`{name}` is a folder, not a rules file.")
        beside = [str(Path(name).with_name(path.name)) for path in (folder / name).parent.glob(f"*{SUFFIX}")]
        message = f"There is no file `{name}`, and no shipped game of that name."
        raise unknown("missing-file", where, name, message, [*beside, *games], "`patamat games` lists the games.")
