"""One game's WebAssembly module, and the tables with which the page's script reads its memory.

script/data.d.ts describes the same data from the other side.
"""

from pathlib import PurePath
from typing import Any

from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.presentation.scene import UNIT, scene_of, svg
from patamat.cli.web.rules_text import rules_text
from patamat.dsl.model.entities import ITEMS, Audience
from patamat.dsl.model.statements import ShowItem, ShowVariable
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import row_of
from patamat.interpreter.abi.debug_info import DISCREET, EVENT_SLOTS
from patamat.interpreter.abi.layout import NO_NUMBER, Layout
from patamat.interpreter.abi.move_numbers import Shape
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.executors.wasm import module_bytes
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance, play, redeal
from patamat.interpreter.play import bots

Json = dict[str, Any]

_ENTRY_POINTS = (
    *(play.start, play.play, play.play_at_random, play.score_of, chance.draw, chance.seed_random, redeal.redeal),
    *bots.ENTRY_POINTS,
)
_LAYOUT = (
    *("stack_pointer", "over", "in_setup", "actor", "paused_for", "rank", "again", "miss", "everyone"),
    *("first", "next", "card_lists", "first_place", "places_end", "seen", "known", "has_hidden_items"),
    *("error", "thinking", "trace", "trace_length", "offers", "offer_numbers", "offer_weights", "offer_payloads"),
)


def module_and_tables(compiled: Compiled) -> tuple[bytes, Json]:
    module = module_bytes(compiled.program(Mode.TRACE, _ENTRY_POINTS))  # first, because linking adds sites
    layout, checked = compiled.layout, compiled.checked
    world, things = checked.world, checked.world.things
    return module, {
        "layout": {name: int(getattr(layout, name)) for name in _LAYOUT},
        "noNumber": NO_NUMBER,
        "eventWords": EVENT_SLOTS,
        "discreet": DISCREET,
        "seats": [things[seat].name for seat in world.seats],
        "things": [
            {"kind": it.kind, "name": it.name, "label": things.label(it.id), "owner": it.owner, "seenBy": it.seen_by}
            for it in things.all
        ],
        "lines": {
            things[way].name: [things[cell].name for cell in world.board.members[way]]
            for way in (*world.board.columns, *world.board.rows)
        },
        "variables": [_variable(layout, each) for name, each in world.variables.items() if name in world.names],
        "sites": [_site(compiled, number) for number in range(len(compiled.sites))],
        "shapes": [_shape(shape) for shape in compiled.spellings.shapes],
        "hasScore": "score" in checked.formulas,
        "hidesThings": layout.has_secrets,
        "hasOwnSecrets": _has_own_secrets(compiled),
        "bots": bots.BOTS,
        "usualLevel": bots.rounds_for(None),
        "looks": {language: _look(compiled, language) for language in LANGUAGES},
    }


def _look(compiled: Compiled, language: str) -> Json:
    checked = compiled.checked
    scene = scene_of(checked, language)
    return {
        "scene": scene,
        "board": svg(scene),
        "unit": UNIT,
        "vocabulary": vocabulary_of(checked, language, scene),
        "rules": rules_text(checked, language),
    }


def _variable(layout: Layout, variable: Variable) -> Json:
    owners = (0,) if variable.owners is None else variable.owners
    return {
        "name": variable.name,
        "at": layout.variables[variable],
        "seen": layout.variable_seen.get(variable),
        "holds": variable.holds,
        "sort": variable.type.sort,
        "owners": owners,
        "ofItems": bool(layout.world.things.kinds(frozenset(owners)) & ITEMS),
    }


def _site(compiled: Compiled, number: int) -> Json:
    site = compiled.sites[number]
    found: Json = {"kind": site.kind}
    if site.origin:
        found["origin"] = site.origin.kind, site.origin.name
    if site.variable:
        found["variable"] = site.variable.name
    if site.kind == "error":
        # The page is sent to other people, so it names the file without its folders.
        fault = compiled.error(number).diagnostics[0]
        found["error"] = f"{PurePath(fault.file).name}:{fault.line}: {fault.message}"
    return found


def _shape(shape: Shape) -> Json:
    """`names` tells the words that name a thing from a fixed word or a number that is spelt like one."""
    words = zip(*(spelling.words for spelling in shape.spellings), strict=True)
    names = [
        any(len(word) == 1 and not isinstance(word[0], str) and word[0].type.sort is Sort.THING for word in alike)
        for alike in words
    ]
    return {"first": shape.first, "texts": [list(texts) for texts in shape.texts], "names": names}


def _has_own_secrets(compiled: Compiled) -> bool:
    """Whether one player may see what another does not. Cards that lie face down for all are no such secret."""
    checked = compiled.checked
    world = checked.world
    return (
        any(thing.seen_by is Audience.OWNER for thing in world.things.all)
        or bool(compiled.layout.variable_seen)
        or any(spelling.secret for spelling in compiled.spellings.shape_of)
        or any(
            isinstance(each, ShowItem | ShowVariable) and set(row_of(each.viewers)) != set(world.seats)
            for each in checked.statements()
        )
    )
