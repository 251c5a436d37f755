"""Finds rules files."""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal, Protocol

import yaml

from patamat.dsl import limits
from patamat.dsl.diagnostics import Source, Span, fault, unknown
from patamat.dsl.read.decoding import decode
from patamat.dsl.read.normalising import source_of
from patamat.dsl.wording import folded

GAMES = Path(__file__).resolve().parents[2] / "games"
SUFFIX = ".rules"
_TITLE = re.compile(r"(?m)^title:.*\n(?: .*\n)*")
_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")


def shipped() -> dict[str, Path]:
    """The files that come with Patamat, by name. A part's name begins with `parts/`."""
    return {
        f"parts/{path.stem}" if path.parent.name == "parts" else path.stem: path
        for path in sorted(GAMES.rglob(f"*{SUFFIX}"))
    }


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
                return replace(source_of(str(path), self._unsaved[path.resolve()]), folder=path.parent.resolve())
            _check_is_rules(path, name, asked_at, where)
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:  # the last is a circle of symbolic links
            reason = getattr(error, "strerror", None) or error
            raise fault("missing-file", where, f"I cannot read `{name}`: {reason}.") from None
        if len(data) > limits.FILE_BYTES:
            raise fault("too-large", where, f"A rules file may have {limits.FILE_BYTES:,} bytes at most.")
        return replace(decode(data, str(path)), folder=path.parent.resolve())

    def _locate(self, name: str, asked_at: Span | None, where: Span) -> Path:
        folder = Path(asked_at.source.path).parent if asked_at else Path()
        asker = Path(asked_at.source.path).resolve() if asked_at else None
        # A file may have been written on Windows, or have got its name on a Mac, which keeps accents apart.
        typed = name.replace("\\", "/") if asked_at else name
        forms = [typed, *(unicodedata.normalize(form, typed) for form in _FORMS)]
        endings = [SUFFIX, ""] if asked_at and not _has_suffix(name) else ["", SUFFIX]
        for form, ending in ((form, ending) for ending in endings for form in forms):
            path = folder / (form + ending)
            # `extends: clovece` in a file that is itself named clovece.rules means the shipped game.
            if (ending and path.resolve() == asker) or (asked_at and not _has_suffix(path.name) and name in shipped()):
                continue
            if path.is_file() or path.resolve() in self._unsaved:
                short = Path(os.path.normpath(path))
                return short if short.resolve() == path.resolve() else path
        games = shipped()
        if name in games:
            return games[name]
        if (folder / name).is_dir():
            raise fault("missing-file", where, f"`{name}` is a folder, not a rules file.")
        if (folder / name).exists():
            raise fault("missing-file", where, f"`{name}` is not an ordinary file.")
        message = f"There is no file `{name}`, and no shipped game of that name."
        beside = [str(Path(name).with_name(path.name)) for path in (folder / name).parent.glob(f"*{SUFFIX}*")]
        known = [*beside, *games]
        if _letters(name) not in map(_letters, known) and (titled := _titled(name, games)):
            raise fault("missing-file", where, f"{message} Did you mean `{titled}`?", titled if asked_at else None)
        raise unknown("missing-file", where, name, message, known, "`patamat games` lists the games.")


def _titled(name: str, games: Mapping[str, Path]) -> str | None:
    """The one shipped game whose title, in some language, is this or begins so."""
    wanted, found = _letters(name), []
    for game, path in games.items():
        # Only the title is read, since reading every game whole would take seconds.
        written = _TITLE.search(path.read_text(encoding="utf-8"))
        title = yaml.load(written[0], Loader=yaml.BaseLoader)["title"] if written else {}
        texts = map(_letters, title.values() if isinstance(title, dict) else [title])
        found += [(text != wanted, game) for text in texts if f"{text} ".startswith(f"{wanted} ")]
    best = {game for is_longer, game in found if is_longer == min(found)[0]}
    return best.pop() if len(best) == 1 else None


def _letters(text: str) -> str:
    return " ".join(re.findall(r"\w+", folded(text)))


def _has_suffix(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def _check_is_rules(path: Path, name: str, asked_at: Span | None, where: Span) -> None:
    """Errors quote a file's lines, so a stranger's file or link must not be able to point at any file that it likes."""
    if (asked_at or _has_suffix(path.name)) and not _has_suffix(path.resolve().name):
        what = "is a link to a file that does" if _has_suffix(path.name) else "does"
        raise fault("missing-file", where, f"`{name}` {what} not end in `{SUFFIX}`, so I do not read it.")
