"""The versions of a game that `compare` plays: one for each house rule, or for each value of a number."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import typer

from patamat.cli.commands.arguments import chosen_options, load_merged, pairs
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.diagnostics import RulesError
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.parse.outline import section
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import Disk
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of

_MOST_VALUES = 50
_NUMBER = "-?[0-9]{1,9}"


def with_each_rule(
    file: str, house: Sequence[str], rivals: Sequence[str], players: int | None, options: Sequence[str] | None
) -> dict[str, Game]:
    """By name: the base game, then each rival. An option that only some of them have is set in those."""
    merged = [load_merged(file, house), *(load_merged(file, [*house, rival]) for rival in rivals)]
    known = [_options_of(rules) for rules in merged]
    chosen, versions = chosen_options(options), list[Game]()
    for rules, own in zip(merged, known, strict=True):
        of_others = set[str]().union(*known) - own
        versions.append(
            Game(type_check(rules, players, {name: chosen[name] for name in chosen if name not in of_others}))
        )
        players = len(versions[0].players)
    return dict(zip(_names(versions, [file, *rivals]), versions, strict=True))


def _options_of(rules: Rules) -> set[str]:
    return {entry.key.text for entry in section(rules.root, "options")}


def _names(versions: Sequence[Game], written: Sequence[str]) -> list[str]:
    """Each file's name; but as it was written, and numbered, where two would be alike."""
    rules = [checked_of(game).rules for game in versions]
    names = [rules[0].main.name, *(each.asked[-1].name for each in rules[1:])]
    return [name if names.count(name) == 1 else f"{written[n]} ({n + 1})" for n, name in enumerate(names)]


def swept_values(written: str) -> tuple[str, list[int]]:
    """Of `tries=1..6`, or `goal=50,100`."""
    ((name, text),), values = pairs([written], "--sweep").items(), set[int]()
    for part in text.split(","):
        if not (ends := re.fullmatch(rf"\s*({_NUMBER})(?:\.\.({_NUMBER}))?\s*", part)):
            raise _refusal(f"write whole numbers, as in `{name}=1..6` or `{name}=10,20,50`, not `{text}`.")
        values.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1)[: _MOST_VALUES + 1])
    if not 2 <= len(values) <= _MOST_VALUES:
        raise _refusal(f"give from 2 to {_MOST_VALUES} values, with the lower end of a range first.")
    return name.strip(), sorted(values)


def with_each_value(
    file: str,
    house: Sequence[str],
    name: str,
    values: Sequence[int],
    players: int | None,
    options: Sequence[str] | None,
) -> dict[str, Game]:
    """The name is an option's, or else anything that a house rule could replace with a number."""
    rules, chosen, versions = load_merged(file, house), chosen_options(options), dict[str, Game]()
    for value in values:
        if name in _options_of(rules):
            checked = type_check(rules, players, {**chosen, name: value})
        else:
            checked = type_check(_replacing([file, *house], name, value), players, chosen)
        versions[f"{name}={value}"], players = Game(checked), len(checked.world.seats)
    return versions


def _replacing(files: Sequence[str], name: str, value: int) -> Rules:
    path = Path(re.sub(r"[^\w=-]", "-", f"{name[:60]}={value}") + ".rules")
    extends, key = (json.dumps(it, ensure_ascii=False) for it in (files, name))
    try:
        return merge(str(path), (), Disk({path: f"patamat: 1\nextends: {extends}\nreplace:\n  {key}: {value}\n"}))
    except RulesError as error:
        raise _refusal(error.diagnostics[0].message) from None


def _refusal(message: str) -> typer.BadParameter:
    return typer.BadParameter(plain(message), param_hint="--sweep")
