"""One game's WebAssembly module, and the tables with which the page's offline engine plays it.

script/engine/engine.d.ts describes the same data from the other side.
"""

from typing import Any

from patamat.dsl.model.entities import Kind
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.executors.wasm import module_bytes
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance, imagining, observing, play
from patamat.interpreter.play import bots
from patamat.interpreter.play.referee.choices import IMAGINED_GAMES, MOST_IN_VAIN, MOST_TRIED, tap_kinds
from patamat.interpreter.play.referee.device import RECAPPED_STEPS, fault_text

Json = dict[str, Any]

_ENTRY_POINTS = (
    *(play.start, play.play, play.play_at_random, chance.draw, imagining.imagine_for_actor),
    *(*observing.ENTRY_POINTS, *bots.ENTRY_POINTS),
)
_REGISTERS = (
    *("stack_pointer", "over", "in_setup", "actor", "paused_for", "error", "thinking", "trace", "trace_length"),
    *("records", "offers", "offer_numbers", "offer_weights", "offer_payloads"),
)


def module_and_tables(compiled: Compiled) -> tuple[bytes, Json]:
    module = module_bytes(compiled.program(Mode.TRACE, _ENTRY_POINTS))  # first, because linking adds sites
    layout, world, things = compiled.layout, compiled.checked.world, compiled.checked.world.things
    return module, {
        "layout": {name: int(getattr(layout, name)) for name in _REGISTERS},
        "seats": [things[seat].name for seat in world.seats],
        "legend": layout.legend.tables,
        "variables": [(it.name, "variables" if it.declared else "dice") for it in layout.legend.listed],
        "zones": [things.label(zone) for zone in things.of_kind(Kind.ZONE)],
        "faults": {
            at: fault_text(compiled.error(at)) for at, site in enumerate(compiled.sites) if site.kind == "error"
        },
        "shapes": [
            {"first": shape.first, "texts": [texts.as_data() for texts in shape.texts], "taps": tap_kinds(shape)}
            for shape in compiled.spellings.shapes
        ],
        "hasSecrets": layout.has_secrets,
        "hasPrivateSecrets": layout.has_private_secrets,
        "log": {"at": layout.past.log, "most": layout.past.most_moves} if layout.past.is_kept else None,
        "bots": bots.BOTS,
        "levels": bots.LEVELS,
        "limits": {
            "rounds": bots.MOST_ROUNDS,
            "tried": MOST_TRIED,
            "inVain": MOST_IN_VAIN,
            "imagined": IMAGINED_GAMES,
            "recapped": RECAPPED_STEPS,
        },
    }
