"""Makes up moves. All that a move's effect depends on is in its spelling, so that one spelling has one effect."""

from .draft import Subject
from .scripts import any_type, as_list, conditions, script

_SOURCES = {"number": "smalls", "player": "players", "cell": "cells", "card": "cards", "word": "words"}
#: For `pick some`, which takes parts of a few values only.
_FEW = {
    "number": ["(1, 2, 2)", "1..3", "(0..3) in {numbers}", "(1..3) where {number-test it}"],
    "player": ["players", "different of {players}"],
    "card": ["cards in my hand", "{own-cards} except cards in deck"],
}


def move(draft, scope, most_picks=2):
    """Gives its name, its block, and the scope that a rule about it has."""
    name, block, spelt = draft.grammar.new_name("move"), {}, []
    # What the effect may see: not a pick that the spelling leaves out. `stuck` would ask about this very move.
    effect, scope = scope, scope.without("stuck")

    sources = _SOURCES | ({"card": "own-cards"} if draft.has("card-copies") else {})

    def give(key, given, type, value, is_spelt=True):
        nonlocal scope, effect
        block[f"{key} {given}"] = value
        scope = scope.naming(given, type)
        effect = effect.naming(given, type) if is_spelt else effect

    if most_picks > 1 and scope.can_say("piece") and draft.chance(0.45):
        give("pick", "piece", "piece", scope.say("own-pieces"))
        scope, effect = (each.naming("origin", "place?") for each in (scope, effect))
        spelt.append("<origin>" if draft.has("twins") else "<piece>")
        if draft.has("twins"):  # one of them stands for all, so nothing may tell them apart
            scope, effect = (each.unnaming("piece") for each in (scope, effect))
        source = draft.any_of("{cells}", "{cells}", "neighbours of origin", "walk from origin along {way} by {small}")
        give("pick", "target", "cell", _walked(draft, scope) or scope.fill(source, 2))
        spelt.append("<target>")
    else:
        for _ in draft.several(draft.any_of(0, 1, 1), most_picks):
            given, is_spelt = draft.grammar.new_name("v"), not draft.has("shared-spellings") or draft.chance(0.6)
            if draft.has("pick-some") and not spelt and draft.chance(0.7):
                kind = scope.one_of(*_FEW)
                how_many = draft.any_of("some", "some", "2", "0..2", f"({scope.say('small', 0)})")
                give(f"pick {how_many}", given, kind + "s", scope.fill(draft.any_of(*_FEW[kind])), is_spelt)
            else:
                kind = scope.one_of(*_SOURCES, "cell", "cell", "card")
                given = "target" if kind == "cell" and "target" not in scope.names else given
                source = (kind == "cell" and _walked(draft, scope)) or scope.say(sources[kind])
                give("pick", given, kind, source, is_spelt)
            spelt += [f"<{given}>"] * is_spelt
    if draft.chance(0.2):
        type = any_type(draft, scope)
        give("let", draft.grammar.new_name("v"), type, effect.without("stuck").say(type))
    if draft.chance(0.65):
        block["if"] = conditions(draft, scope)
    moves_a_piece = "pick piece" in block
    if not moves_a_piece or draft.chance(0.5):
        block["do"] = script(draft, effect)
        if draft.has("questions") and "ask" in effect.words and draft.chance(0.3):  # the picks are held meanwhile
            block["do"] = ["choose from ask as others", *as_list(block["do"])]
        if moves_a_piece:
            block["do"] = ["send piece to target", *as_list(block["do"])]
    if "<piece>" in spelt or draft.has("shared-spellings") or draft.chance(0.15):
        is_joined = not any(key.count(" ") > 1 for key in block) and draft.chance(0.3)
        block["reads"] = f"{name} {('-' if is_joined else ' ').join(spelt)}".strip()
    if draft.has("secret-moves") and draft.chance(0.6):
        block["secret"] = "true"
    return name, block, effect


def _walked(draft, scope):
    return scope.say("walked") if draft.has("walks") and draft.chance(0.6) else None


def menu(draft, kind, scope, least, most, most_picks=2):
    moves = {}
    for _ in draft.several(least, most):
        name, moves[name], inner = move(draft, scope, most_picks)
        draft.subjects.append(Subject(name, kind, inner))
    return moves


def alike(draft, scope):
    """Two moves that differ only in what they offer."""
    effect, scope = script(draft, scope.naming("amount", "number"), 1), scope.without("stuck")
    return {
        name: {"pick amount": scope.say("smalls"), "reads": "either <amount>", "do": effect}
        for name in ("this", "that")
    }
