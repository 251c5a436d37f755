"""The starting files that `patamat new` writes."""

import os
import re
from pathlib import Path
from string import Template

import yaml

from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.names import short_names
from patamat.dsl.diagnostics import RulesError, Source, Span
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Part
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import Disk, shipped
from patamat.dsl.read.nodes import Scalar, unwrapped
from patamat.dsl.wording import command_line


def new_game(path: Path) -> str:
    return _filled("game", path)


def new_house_rule(path: Path, game: str) -> str:
    """Its suggestions are made of the game's own names."""
    rules = merge(game)
    type_check(rules)
    parts, base = rules.parts(), _link(path, rules.main.source)
    names = short_names(part.path for part in parts)
    taken = {part.path[-1] for part in parts}
    rule = next(
        name for count in range(len(taken) + 1) if (name := f"our-rule-{count}" if count else "our-rule") not in taken
    )
    values = [(part, text) for part in parts if part.path in names and (text := _sentence(part))]
    values = values or [(next(part for part in parts if part.path[0] == "turn" and part.path[1:]), "usual")]
    replaced, value = min(values, key=lambda each: (each[0].path[0] != "define", not each[1].isdigit()))
    by_section = sorted(parts, key=lambda part: (part.path[0] != "rules", part.path[0] != "moves"))
    removable = (names[part.path] for part in by_section if len(part.path) == 2 and part.path in names)
    removed = next((name for name in removable if _can_go(path, base, name)), None)
    text = _filled(
        "house", path, base=base, rule=rule, replaced=names[replaced.path], value=value, removed=removed or ""
    )
    return text if removed else text.replace("# remove: \n", "## (Every part of this game is needed by another.)\n")


def _filled(template: str, path: Path, **gaps: str) -> str:
    text = (Path(__file__).with_name("templates") / f"{template}.txt").read_text(encoding="utf-8")
    title = " ".join(re.findall(r"[^\W_]+", path.stem)).capitalize() or "Untitled"
    file = " ".join(plain(command_line([path.name])).split())
    return Template(text).substitute(file=file, title=_scalar(title), **gaps)


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[\w./][\w./ -]*(?<! )", text)
    return text if is_plain else yaml.dump(text, default_style='"', allow_unicode=True, width=float("inf")).strip()


def _link(path: Path, base: Source) -> str:
    """A shipped game goes by its name, so that the house rule works on any computer."""
    target = Path(base.path).resolve()
    for name in (name for name, game in shipped().items() if game == target):
        if Path(Disk().open(name, Span(Source(str(path), ""))).path).resolve() == target:
            return name
    try:
        return _scalar(Path(os.path.relpath(target, path.resolve().parent)).as_posix())
    except ValueError:  # on another drive
        return _scalar(target.as_posix())


def _sentence(part: Part) -> str | None:
    value = unwrapped(part.entry.value, "is")
    is_simple = isinstance(value, Scalar) and not value.replaced and value.span.text == value.text
    return value.span.text if is_simple and len(part.path) <= 2 else None


def _can_go(path: Path, base: str, name: str) -> bool:
    try:
        type_check(merge(str(path), finder=Disk({path: f"patamat: 1\nextends: {base}\nremove: {name}"})))
    except RulesError:
        return False
    return True
