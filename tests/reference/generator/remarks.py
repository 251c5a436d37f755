"""Adds what never affects play: a `look`, titles and texts, hints and examples."""

from patamat.dsl.look.styles import KEYS, SHAPES, SHOWS

_PROSE = ["Plain words.", "<b>Bold</b> & 'quoted' </script>", "Žluťoučký kůň 🐴", "[red]{0} %s {x}", "long " * 40]
_COLOURS = ["red", "light-blue", "dark-gold", "black", "white", "#12ab9f"]
_GLYPHS = ["★", "🐸", "ab", "<&>", "X"]
_PROSE_SECTIONS = ("options", "zones", "pieces", "cards", "dice", "variables", "walks", "moves", "rules")
#: Values that fit only some things.
_PARTICULAR = {"road": (), "mark": ("spot", "spots"), "domino": ("plain",)}
_PARTICULAR |= {"queue": _PARTICULAR["mark"], "dice": (), "flaps": (), "sheet": ()}


def add_remarks(draft, house_rules):
    game, scope = draft.root, draft.scope
    for section in _PROSE_SECTIONS:
        for block in game.get(section, {}).values():
            block |= _prose(draft)
    for root in (game, *house_rules):
        root |= _prose(draft)
        if draft.chance(0.7):
            root["look"] = _look(draft, game)
    if draft.chance(0.5):
        game["hints"] = {"progress": scope.say("number")}
    if draft.chance(0.5):
        game["examples"] = {f"example {number}": _example(draft, scope) for number in draft.several(1, 2)}


def _prose(draft):
    def words():
        return draft.any_of(*_PROSE)

    keys = [key for key in ("title", "text", "ruling") if draft.chance(0.2)]
    return {key: draft.any_of(words(), {"cs": words(), "en": words()}, {"cs": words()}) for key in keys}


def _example(draft, scope):
    """It holds in any game."""
    truth = scope.say("truth", 1)
    given = {"turn": draft.seats[0], "clock": 1} | ({"step": "play"} if draft.chance(0.5) else {})
    return {"players": draft.any_of(*draft.player_counts), "given": given, "then": f"({truth}) or not ({truth})"}


def _look(draft, game):
    named = {section: list(game.get(section, ())) for section in ("zones", "pieces", "cards", "dice", "variables")}
    named |= {"seats": draft.seats, "words": game.get("words", []), "ways": list(game.get("board", ()))}
    named["zones"] += ["supply"] * bool(named["pieces"])
    named["cells"] = draft.cells and [*draft.cells[:3], "cells", f"({draft.cells[0]}, {draft.cells[-1]})"]
    look = {"background": draft.any_of(*_COLOURS)} if draft.chance(0.3) else {}
    if draft.cells and draft.chance(0.4):
        look["map"] = _map(draft, [zone for zone in named["zones"] if zone in ("deck", "pile")])
    for section, names in named.items():
        if chosen := [name for name in names if draft.chance(0.4)]:
            look[section] = {name: _style(draft, section, name) for name in chosen}
    return look


def _style(draft, section, name):
    values = {"colour": _COLOURS, "glyph": _GLYPHS, "joins": [["north", "east"]]}
    for key, table in {"shape": SHAPES, "show": SHOWS}.items():
        values[key] = [value for value in table.get(section, ()) if name in _PARTICULAR.get(value, [name])]
    keys = [key for key in KEYS[section] if values.get(key)]
    style = {key: draft.any_of(*values[key]) for key in keys if draft.chance(0.5)}
    if section == "cells" and draft.chance(0.2):
        style["colour"] = ["white", "brown"]
    return style | {key: text for key, text in _prose(draft).items() if key != "ruling"}


def _map(draft, zones):
    names = [*draft.cells, *zones, *["."] * draft.any_of(0, 3)]
    draft.random.shuffle(names)
    width = draft.any_of(1, 3, 8, 90)
    return "".join(" ".join(names[start : start + width]) + "\n" for start in range(0, len(names), width))
