"""Declares how the game goes: its menus, set-up, turn and result. Each script can call only what came before it."""

from .draft import Subject
from .moves import alike, menu
from .own_words import declare_scripts, declare_values
from .rules import declare_rules
from .scripts import script

#: What would keep a turn from ever reaching its move.
_EARLY_JUMPS = "end pass"


def declare_play(draft):
    draft.declare("variables", "fuel", {"begins": draft.any_of(3, 6, 12)})
    draft.grammar.favour("[faults] [large-numbers]" + " [none]" * draft.chance(0.3))
    declare_values(draft)
    if draft.has("score"):
        draft.root["score"] = draft.scope.say("number?" if draft.has("none") else "number")
        draft.learn("score")
        draft.grammar.favour("score")
    if draft.has("questions"):
        _questions(draft)
    _verbs(draft)
    declare_scripts(draft)
    _moves(draft)
    _setup(draft)
    _turn(draft)
    _result(draft)
    declare_rules(draft)


def _questions(draft):
    scope = draft.scope.without("roll")
    answers = menu(draft, "answer", scope, 1, 2, most_picks=1)
    draft.declare("menus", "ask", answers | ({"decline": {}} if draft.chance(0.7) else {}), "choose ask")
    draft.subjects.append(Subject("ask", "menu", scope))


def _verbs(draft):
    if draft.chance(0.2):
        draft.learn("stuck")
    if draft.has("look-ahead"):
        draft.learn("looking-ahead")
        draft.grammar.add("truth", "looking-ahead")
    if draft.has("repetition"):
        scope = draft.scope.without("stuck")
        types = [scope.one_of("pieces", "pieces", "cards", "players", "numbers", "truth") for _ in draft.several(1, 3)]
        draft.declare("define", "stood", f"times-stood of ({', '.join(f'({scope.say(type, 1)})' for type in types)})")
        draft.grammar.add("number", "stood")
        draft.grammar.add("truth", "stood is at least 2")
    if any(draft.has(secret) for secret in ("hidden-cards", "hidden-pieces", "secret-variables")):
        draft.grammar.favour(draft.any_of("show hide", "show", "known"))
    verbs = {}
    if draft.has("turn-order"):
        verbs |= {"play again": "verb", "miss a turn": "verb"}
    if draft.has("jumps"):
        verbs |= {"end turn": "verb"}
        draft.learn("pass repeat play" + " opening" * draft.has("rounds"))
        draft.grammar.favour("repeat")
    if draft.has("places"):
        verbs |= {"win": "ending", "end game": "ending"}
        draft.learn("rank")
        draft.grammar.favour("rank")
    draft.learn(" ".join(verbs))
    scope = draft.scope.without("roll")
    draft.subjects += [Subject(name, kind, scope) for name, kind in verbs.items()]
    draft.subjects += [Subject(name, "die", scope) for name in draft.root.get("dice", ())]


def _moves(draft):
    moves = draft.root["moves"] = menu(draft, "move", draft.scope, 1, draft.any_of(1, 2, 3))
    if draft.has("shared-spellings") and draft.chance(0.5):
        moves |= alike(draft, draft.scope)
    if draft.chance(0.85):
        moves["wait"] = {}
    draft.subjects.append(Subject("moves", "menu", draft.scope))


def _setup(draft):
    steps = {}
    scope = draft.scope.without("end repeat" + " pass" * draft.chance(0.7))
    if draft.has("dice"):
        steps["first-roll"] = "roll die"
    if draft.has("cards"):
        steps["dealing"] = ["shuffle deck"] * draft.chance(0.6) + ["deal 1 from deck to hand of players"]
    if draft.has("rounds") or draft.chance(0.1):
        steps["opening"] = script(draft, scope)
        draft.subjects.append(Subject("opening", "step", scope))
    if steps:
        draft.root["setup"] = steps


def _turn(draft):
    early = draft.scope.without(_EARLY_JUMPS)
    steps = {"tick": ["add 1 to clock", f"end game if clock is more than {draft.any_of(10, 16, 24, 40, 60)}"]}
    if draft.has("dice") and draft.chance(0.6):
        steps["throw"] = "roll die"
    if draft.has("probes"):
        steps["probe"] = _probes(draft)
    if draft.chance(0.1):
        steps["prepare"] = script(draft, early)
        draft.subjects.append(Subject("prepare", "step", early))
    steps["play"] = draft.any_of(*["choose from moves"] * 9, "choose from moves as playing")
    if draft.chance(0.3):
        steps["finish"] = script(draft, draft.scope)
        draft.subjects.append(Subject("finish", "step", draft.scope))
    draft.root["turn"] = steps
    draft.subjects += [Subject("play", "step", early), Subject("turn", "turn", early)]


def _probes(draft):
    """Most values decide nothing that a seat sees, so these are written down in every turn."""
    scope, statements = draft.scope, []
    lists = [type for type in ("numbers", "players", "cells", "cells", "pieces", "cards") if scope.can_say(type)]
    for index, type in enumerate(["number", "number", draft.any_of(*lists), draft.any_of(*lists)]):
        draft.root["variables"][f"probe-{index}"] = {} if type == "number" else {"holds": 200}
        statements.append(scope.fill(f"set probe-{index} to {{{type}}}", 2))
    return statements


def _result(draft):
    scope = draft.scope
    if draft.has("next-player"):
        draft.root["next-player"] = scope.fill(
            draft.any_of("{player?}", "last of playing others", "{player?} in playing")
        )
    if draft.has("ranking"):
        draft.root["ranking"] = [
            {draft.any_of("highest", "lowest"): scope.fill(draft.any_of("{number?}", "{player-key $}"), 2, "me")}
            for _ in draft.several(1, 2)
        ]
