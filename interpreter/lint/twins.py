"""Says why two moves with one spelling differ, where the position shows it."""

from patamat.dsl.model.entities import ITEMS
from patamat.interpreter.lint.probe import Probe


def crowding(probe: Probe, words: list[str]) -> str | None:
    """A move that takes a piece from a place has twins if that place holds unlike ones. The probe stands before it."""
    things, layout, slot = probe.checked.world.things, probe.layout, probe.runner.slot
    actor, lying = slot(layout.actor), dict[int, list[int]]()
    for item in things.of_kind(*ITEMS):
        lying.setdefault(slot(layout.place + item), []).append(item)
    for place, items in lying.items():
        owners = {things[item].owner for item in items}
        stranger = next((item for item in items if things[item].owner not in (0, actor)), None)
        if stranger and things[place].owner == actor and actor in owners:
            return (
                f"`{things.label(place)}` holds a `{things.label(stranger)}` beside its owner's own. If it should not, "
                "mend the rule that sends it into another player's zone. If it should, let the move pick only `my` "
                "pieces, or let `reads` spell whose it takes."
            )
    for place, items in lying.items():
        labels = list(dict.fromkeys(map(things.label, items)))
        if things[place].name in words and len(labels) > 1 and not {things[item].name for item in items} & set(words):
            both = f"`{things.label(place)}` holds both a `{labels[0]}` and a `{labels[1]}`."
            return f"{both} If it may, let `reads` spell what tells the two moves apart."
    return None
