"""Declares the game's own words: tables, definitions, walks, actions and cards that do something."""

from .draft import Subject
from .forms import KINDS
from .scripts import any_type, as_list, script

_PREPOSITIONS = ("from", "to", "by", "at", "with", "along", "through")


def declare_values(draft):
    if draft.has("tables"):
        _tables(draft)
    if draft.has("walks"):
        scope = draft.scope
        for _ in draft.several(1, 2):
            _walk(draft, scope)
    if draft.has("definitions"):
        for _ in draft.several(1, 3):
            _definition(draft)
    if draft.has("definition-lines"):
        _definition_with_lines(draft)
    if draft.has("recursive-definitions"):
        _recursive_definition(draft)


def _tables(draft):
    draft.declare("define", "prize", {1: draft.any_of(5, -2), "2..3": 1})
    draft.grammar.favour("prize")
    if draft.has("board"):
        draft.declare("define", "home", {seat: draft.any_of(*draft.cells) for seat in draft.seats})
        draft.grammar.add("cell", "my home")
        draft.grammar.add("cells", "home", "home of {players}")


def _definition(draft):
    name, scope = draft.grammar.new_name("value"), draft.scope
    heading, call = name, name
    for preposition in draft.any_of([], [], ["of"], ["of"], ["from", "to"], ["with"]):
        parameter, kind = draft.grammar.new_name("v"), scope.one_of(*KINDS)
        heading, call = f"{heading} {preposition} {parameter}", f"{call} {preposition} {{{kind}}}"
        scope = scope.naming(parameter, kind)
    type = draft.any_of("number", "truth", any_type(draft, scope))
    # One that says `target` takes it from where it is used, so it can be called only there.
    takes_target = draft.has("board") and draft.chance(0.15)
    scope = scope.naming("target", "cell") if takes_target else scope
    draft.declare("define", heading, scope.condition() if type == "truth" else scope.say(type))
    draft.definitions[name] = type, scope
    draft.grammar.add(type, call, needing={"target"} if takes_target else set())
    if heading.count(" ") == 2 and type.removesuffix("?") in KINDS and not takes_target:
        draft.grammar.add(type.removesuffix("?") + "s", call.replace("}", "s}"))


def _definition_with_lines(draft):
    new_name, kind = draft.grammar.new_name, draft.scope.one_of(*KINDS)
    name, whole, lines = new_name("value"), new_name("v"), {}
    scope = draft.scope.naming(whole, kind + "s")
    for _ in draft.several(1, 2):
        given, key = new_name("v"), draft.any_of("let", "pick", "pick some", "pick 2", "pick 0..1")
        type = any_type(draft, scope) if key == "let" else kind if key == "pick" else kind + "s"
        source = whole if key == "pick" else f"member at (1..4) in {whole}"
        lines[f"{key} {given}"] = scope.say(type) if key == "let" else source
        scope = scope.naming(given, type)
    lines |= {"if": scope.condition(1)} if draft.chance(0.5) else {}
    type = draft.any_of("truth", "numbers", kind + "s")
    draft.declare("define", f"{name} of some {whole}", lines | {"is": scope.say(type, 1)})
    draft.grammar.add(type, f"{name} of {{{kind}s}}")


def _recursive_definition(draft):
    """It ends, since its number falls. What it has worked out before a call of itself must outlast that call."""
    new_name, kind = draft.grammar.new_name, draft.scope.one_of(*KINDS)
    name, times, whole, below = new_name("value"), new_name("v"), new_name("v"), new_name("v")
    type = draft.any_of("number", "truth", kind + "s")
    scope = draft.scope.naming(times, "number").naming(whole, kind + "s")
    again = scope.fill(f"{name} of ({times} - 1) with {{{kind}s}}")
    deeper = {
        "number": "{number} + (AGAIN)",
        "truth": draft.any_of("{truth} or (AGAIN)", "not (AGAIN) and {truth}"),
        kind + "s": draft.any_of(f"({{{kind}s}}, AGAIN)", f"(AGAIN) except {below}", f"({below}, AGAIN, {below})"),
    }[type]
    inner = scope.naming(below, kind + "s")
    body = f"if {times} is at most 0 then ({scope.say(type, 1)}) else {inner.fill(deeper).replace('AGAIN', again)}"
    draft.declare("define", f"{name} of {times} with some {whole}", {f"let {below}": scope.say(kind + "s"), "is": body})
    draft.grammar.add(type, f"{name} of (remainder of {{number}} by 3) with {{{kind}s}}")


def _walk(draft, scope):
    name, walk = draft.grammar.new_name("roam"), {}
    heading, call = name, name
    if draft.chance(0.15):
        parameter, kind = draft.grammar.new_name("v"), scope.one_of("number", "player", "cell")
        heading, call, scope = f"{name} with {parameter}", f"{name} with {{{kind}}}", scope.naming(parameter, kind)
    call += " from {cell?}"
    if draft.chance(0.5):
        walk["along"] = scope.naming("here", "cell").say(draft.any_of("way", "way", "ways"), 1)
    else:
        call += draft.any_of(" along {way}", " along {ways}")
    if draft.chance(0.5):  # one that does not look back can be done with bits
        scope = scope.naming("here", "cell").naming("previous", "cell?").naming("step", "number")
    scope = scope.naming("there", "cell")

    def tests():
        shapes = ["{cell-test there}"] * 3
        shapes += ["there is not previous", "step is at most {small} or {cell-test there}"] * ("step" in scope.names)
        found = [scope.fill(draft.any_of(*shapes), draft.any_of(0, 1)) for _ in draft.several(1, 2)]
        return found[0] if len(found) == 1 else {draft.grammar.new_name("test"): test for test in found}

    walk |= {"if": tests()} if draft.chance(0.7) else {}
    walk |= {"until": tests()} if draft.chance(0.45) else {}
    walk |= {"gives": "path"} if draft.chance(0.3) else {}
    can_go_round = "gives" in walk and "until" not in walk
    calls = [call + " by {stride}"] + [call] * (draft.has("faults") or not can_go_round)
    draft.grammar.add("cells", *calls)
    draft.grammar.add("walked", *calls)
    if not {"until", "gives"} & set(walk):
        walk |= {"cost": scope.fill("if {cell-test there} then {small} else 1")} if draft.chance(0.5) else {}
        draft.grammar.add("number?", call.replace("{ways}", "{way}") + " to {cells}")
    draft.declare("walks", heading, walk)


def declare_scripts(draft):
    if draft.has("actions"):
        for _ in draft.several(1, 2):
            _action(draft)
    if draft.has("recursion"):
        _recursion(draft)
    if draft.has("card-scripts"):
        _card_scripts(draft)


def _action(draft):
    name, scope = draft.grammar.new_name("deed"), draft.scope
    heading, call = name, name
    for preposition in draft.any_of([], [""], [""], ["", draft.any_of(*_PREPOSITIONS)], ["with"]):
        parameter, kind = draft.grammar.new_name("v"), scope.one_of(*KINDS)
        hole = kind + ("?" if preposition else draft.any_of("", "s"))
        some = "some" * draft.chance(0.2)
        hole, kind = (kind + "s", kind + "s") if some else (hole, kind)
        heading, call = f"{heading} {preposition} {some} {parameter}", f"{call} {preposition} {{{hole}}}"
        scope = scope.naming(parameter, kind)
    draft.declare("actions", " ".join(heading.split()), script(draft, scope))
    draft.grammar.add("act", " ".join(call.split()))
    draft.subjects.append(Subject(name, "action", scope))


def _recursion(draft):
    scope = draft.scope.naming("times", "number")
    lines = as_list(script(draft, scope))
    lines.insert(
        draft.random.randint(0, len(lines)) if len(lines) == 1 else 0, "echo times - 1 if times is more than 0"
    )
    draft.declare("actions", "echo times", lines)
    draft.grammar.add("act", "echo {small}")
    draft.subjects.append(Subject("echo", "action", scope))


def _card_scripts(draft):
    scope = draft.scope.naming("card", "card")
    if draft.chance(0.5):
        draft.root["cards"]["plain"]["do"] = script(draft, scope, 1)
        draft.subjects.append(Subject("plain", "card", scope))
    joker = {"begins": draft.any_of("deck", "pile"), "do": script(draft, scope)}
    draft.declare("cards", "joker", joker, "joker perform")
    draft.grammar.favour("perform")
    draft.subjects.append(Subject("joker", "card", scope))
