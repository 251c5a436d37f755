"""Makes up scripts: lists of statements, with `let` and with clauses that head a list."""

from .forms import KINDS


def script(draft, scope, most=2, depth=1):
    lines, outer = [], scope
    for _ in range(most if draft.chance(0.35) else 1):
        if depth and draft.chance(0.15):
            name, type = draft.grammar.new_name("v"), any_type(draft, scope)
            lines.append(f"let {name} be {scope.say(type)}")
            scope = scope.naming(name, type)
        lines += _block(draft, scope) if depth and draft.chance(0.2) else [scope.say("statement")]
    if "repeat" in scope.words and draft.chance(0.25):
        lines.insert(draft.any_of(0, len(lines), len(lines)), _jump(outer))
    return lines[0] if len(lines) == 1 and isinstance(lines[0], str) else lines


def any_type(draft, scope):
    return draft.any_of(*[scope.one_of(*KINDS) + count for count in ("", "?", "s", "s")], "truth")


def _block(draft, scope):
    def inner(scope=scope):
        return as_list(script(draft, scope, 2, depth=0))

    if draft.has("loops") and draft.chance(0.5):
        return [with_fuel("while", scope.condition(1), *inner())]
    if draft.chance(0.25):
        return [{f"as {scope.say('players', 1)}": inner()}]
    if draft.chance(0.3):
        name, kind = draft.grammar.new_name("v"), scope.one_of(*KINDS)
        return [{f"for each {name} in {scope.say(kind + 's', 1)}": inner(scope.naming(name, kind))}]
    branches = [{f"if {scope.condition(1)}": inner()}]
    branches += [{f"else if {scope.condition(1)}": inner()}] if draft.chance(0.3) else []
    return branches + ([{"else": inner()}] if draft.chance(0.5) else [])


def _jump(scope):
    return with_fuel("if", scope.condition(1), scope.knowing("end turn pass").say("jump"))


def with_fuel(clause, condition, *statements):
    """A game has only so much `fuel`, so what uses some comes to an end."""
    return {f"{clause} fuel is more than 0 and ({condition})": ["subtract 1 from fuel", *statements]}


def conditions(draft, scope):
    """What stands under an `if`: one condition, or a block of named ones."""
    if draft.chance(0.6):
        return scope.condition()
    return {draft.grammar.new_name("test"): scope.condition(1) for _ in draft.several(1, 2)}


def as_list(lines):
    return lines if isinstance(lines, list) else [lines]
