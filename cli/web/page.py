"""Puts a game's page together."""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence

from patamat.cli.presentation.narration.vocabulary import prose_of, title_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, phrases, say
from patamat.cli.presentation.scene.markup import tag
from patamat.cli.web.document import document
from patamat.cli.web.engine_data import Json, module_and_tables
from patamat.cli.web.look_data import look_data
from patamat.cli.web.settings import Settings
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.images import addresses_of
from patamat.dsl.merge.rules import Rules
from patamat.dsl.parse.outline import section
from patamat.dsl.read.nodes import prose
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.play import bots, saves

_SECTIONS = ("page", "events", "shelf", "refusals")


def page_of(
    settings: Settings,
    *,
    language: str | None = None,
    seats: Mapping[str, str] | None = None,
    names: Mapping[str, str] | None = None,
    seed: int | None = None,
    watch: bool = False,
) -> str:
    """With no `language`, the page follows the browser's. With `watch`, it asks its server whether to reload."""
    first = settings.checked_games[0]
    rules = first.rules
    texts = json.dumps([layer.source.text for layer in rules.layers])
    data = game_data(rules) | {
        # A game in progress is kept under this key. While its author is at work, it outlives changes to the rules.
        "key": rules.main.name if watch else hashlib.sha256(texts.encode()).hexdigest()[:16],
        "watch": watch,
        "options": options_data(first),
        "settings": [packed_setting(checked) for checked in settings.checked_games],
        "seats": dict(seats or {}),
        "names": dict(names or {}),
        "seed": seed,
        "levels": bots.LEVELS,
        "saves": {"format": saves.FORMAT, "version": saves.VERSION},
    }
    return shell_page(title_of(rules, language or "en"), ["main.js", *["watch.js"] * watch], data, language, watch)


def shell_page(title: str, entries: Sequence[str], data: Json, language: str | None, talks_to_server: bool) -> str:
    """A page that these scripts fill."""
    spoken = {each: {section: phrases(each)[section] for section in _SECTIONS} for each in LANGUAGES}
    notice = tag(
        "p", [tag("span", say(each, "page", "needs-script"), " ", lang=each) for each in LANGUAGES], class_="notice"
    )
    data = {"key": "shelf", "language": language, "phrases": spoken} | data
    return document(title, tag("div", notice, id="page"), entries, data, talks_to_server)


def game_data(rules: Rules) -> Json:
    """What is true of a game however it is played: in one file, or at a server's table."""
    return {
        "name": rules.main.name,
        "titles": {each: title_of(rules, each) for each in LANGUAGES},
        "houseRules": [
            {each: prose(layer.root, "title", each) or layer.name for each in LANGUAGES} for layer in rules.house_rules
        ],
        "rules": saves.rules_record(rules),
        "images": addresses_of(rules),
    }


def options_data(checked: CheckedGame) -> list[Json]:
    nodes = {entry.key.text: entry.value for entry in section(checked.rules.root, "options")}
    texts = {each: prose_of(checked, each) for each in LANGUAGES if nodes}
    return [
        {
            "name": name,
            "usual": option.default,
            "title": {each: prose(nodes[name], "title", each) for each in LANGUAGES},
            "text": {each: texts[each].text(nodes[name]) for each in LANGUAGES},
        }
        for name, option in checked.world.options.items()
    ]


def packed_setting(checked: CheckedGame) -> Json:
    module, tables = module_and_tables(Compiled(checked))
    return {
        "seats": tables["seats"],
        "options": {name: option.value for name, option in checked.world.options.items()},
        "module": _packed(module),
        "tables": packed_json(tables),
        "looks": packed_json({language: look_data(checked, language) for language in LANGUAGES}),
    }


def packed_json(data: object) -> str:
    return _packed(json.dumps(data, separators=(",", ":")).encode())


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 9)).decode()
