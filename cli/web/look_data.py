"""What the page's screen needs to draw one game in one language. None of it changes in play, and none is secret.

script/data.d.ts describes the same data from the other side.
"""

from typing import Any

from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.rules.passages import passages_of
from patamat.cli.presentation.scene import UNIT, scene_of, svg
from patamat.cli.presentation.scene.picture import least_text
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import ITEMS, Audience, Kind


def look_data(checked: CheckedGame, language: str) -> dict[str, Any]:
    world, things, scene = checked.world, checked.world.things, scene_of(checked, language)
    hands = [things[zone] for zone in things.of_kind(Kind.ZONE) if things[zone].seen_by is Audience.OWNER]
    vocabulary = vocabulary_of(checked, language, scene)
    scene["images"] = {}  # the page holds them once, for all its settings and languages

    def described(item: int) -> str:
        return f"{things[item].name} {things[things[item].owner].name if things[item].owner else ''}"

    return {
        "scene": scene,
        "board": svg(scene),
        "unit": UNIT,
        "vocabulary": vocabulary,
        "rules": passages_of(checked, scene, vocabulary),
        "chapters": phrases(language)["chapters"],
        "leastText": round(least_text(scene)),
        "lines": {
            things[way].name: [things[cell].name for cell in world.board.members[way]]
            for way in (*world.board.columns, *world.board.rows)
        },
        "hands": {things[seat].name: [things.label(it.id) for it in hands if it.owner == seat] for seat in world.seats},
        "carriers": {
            name: sorted(set(map(described, variable.owners)))
            for name, variable in world.variables.items()
            if variable.owners and things.kinds(frozenset(variable.owners)) & ITEMS
        },
    }


def cover_data(checked: CheckedGame) -> dict[str, Any]:
    """As much of a look as the game's picture on a shelf needs."""
    scene = scene_of(checked)
    return {"scene": scene, "board": svg(scene), "unit": UNIT}
