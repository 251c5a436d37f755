"""How each zone lays out what is in it."""

from collections import Counter

from patamat.cli.presentation.scene.faces import Faces, common_name
from patamat.cli.presentation.scene.format import Zone
from patamat.cli.presentation.scene.layout import Layout
from patamat.dsl.look.colours import COLOURS
from patamat.dsl.look.fit import hub_of
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World


def zones_of(faces: Faces, layout: Layout) -> dict[str, Zone]:
    zones: dict[str, Zone] = {}
    named = {label.partition(" of ")[0]: style.title for label, style in faces.look.styles["zones"].items()}
    titles = Counter(named.values())
    for zone in map(faces.things.__getitem__, faces.things.of_kind(Kind.ZONE)):
        label = faces.things.label(zone.id)
        style, is_supply = faces.look.style("zones", label), label == "supply"
        owner = faces.things[zone.owner].name if zone.owner and not is_supply else None
        title = faces.title(style, "zones", zone.family) or common_name(zone.family, faces.language)
        ends, sign = style.ends, None
        if zone.name != zone.family:  # `column-3`
            key, is_own = zone.name.removeprefix(f"{zone.family}-"), style.title and titles[style.title] == 1
            title = title if is_own else f"{title} {faces.words[key]['label'] if key in faces.words else key}"
            ends, word = ends or (key,), faces.words.get(key)
            sign = None if is_own else (word["glyph"] or word["label"]) if word else key
        colour = faces.seats[owner]["colour"] if owner else COLOURS.get(zone.name)
        show = style.show or ("count" if is_supply else "pile" if zone.seen_by is Audience.NOBODY else "row")
        is_sorted = show in ("row", "fan") and (style.sorted_by or zone.seen_by is Audience.OWNER)
        zones[label] = {
            **faces.face(style, title, colour),
            "name": zone.name,
            "family": zone.family,
            "sign": sign,
            "owner": owner,
            "box": layout.boxes.get(label),
            "show": show,
            "order": _order(faces.world, style.sorted_by) if is_sorted else None,
            "ends": [None, None, *ends][-2:] if show == "chain" else [None, None],
            "hub": hub_of(faces.world, label, style.from_) if style.from_ and show in ("chain", "cascade") else None,
        }
    return zones


def _order(world: World, attributes: tuple[str, ...]) -> list[str]:
    """Numbers rise. Other values, and cards that the attributes leave equal, come as the rules list them."""
    cards = list(world.things.of_kind(Kind.CARD))
    for table in (world.attributes[name] for name in reversed(attributes)):
        rows = {card: table.rows.get((card,), ()) for card in sorted(cards)}
        values = sorted(set(rows.values())) if table.sort is Sort.NUMBER else list(dict.fromkeys(rows.values()))
        ranks = {card: values.index(row) for card, row in rows.items()}
        cards.sort(key=ranks.__getitem__)
    return list(dict.fromkeys(world.things[card].name for card in cards))
