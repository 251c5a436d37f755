"""Makes up what stands under `rules`."""

from .draft import Subject
from .scripts import as_list, conditions, script


def legality_rule(draft):
    key = draft.any_of("forbid", "prefer")
    subject = draft.any_of(*draft.subjects_of("move", "answer"))
    scope = subject.scope.without("stuck")
    if subject.kind == "move" and draft.chance(0.35):
        scope = draft.scope.without("stuck")
        if draft.chance(0.6):
            return {"if": conditions(draft, scope), key: subject.name}
        return {"covers": [each.name for each in draft.subjects_of("move")], key: scope.say("truth")}
    guard = {"if": conditions(draft, scope)} if draft.chance(0.3) else {}
    return {"covers": subject.name, **guard, key: scope.condition()}


def rule_that_looks_ahead(draft):
    subject = draft.any_of(*draft.subjects_of("move", "answer"))
    scope = subject.scope.knowing("looking-ahead")
    kind = scope.one_of("number", "player", "cell", "piece", "card")
    test = draft.any_of(
        f"afterwards ({scope.condition()})",
        scope.fill(f"count of afterwards ({{{kind}s}}) is {{small}}", 2),
        scope.fill(f"any (afterwards ({{{kind}s}})) except (afterwards ({{{kind}?}}))", 2),
        scope.fill("afterwards ({number}) is more than ", 2) + f"({scope.without('stuck').say('number')})",
    )
    if draft.chance(0.6):
        return {"covers": subject.name, draft.any_of("forbid", "forbid", "prefer"): test}
    end, worth = draft.any_of("highest", "lowest"), scope.say("number?")
    guard = {"if": test} if draft.chance(0.2) else {}
    return {"covers": subject.name, **guard, "prefer": {end: draft.any_of(worth, f"afterwards ({worth})")}}


def declare_playing_on(draft):
    """Each move uses up one of a few goes, so that `eventually` comes to an end."""
    moves, scope = [each.name for each in draft.subjects_of("move")], draft.scope
    draft.declare("variables", "goes", {"begins": "2", "lasts": "turn"}, "")
    draft.declare("rules", "out-of-goes", {"covers": "moves", "forbid": "goes is at most 0"}, "")
    draft.declare("rules", "one-go-each", {"before": "moves", "do": "subtract 1 from goes"}, "")
    by_number = {draft.any_of("highest", "lowest"): f"eventually ({scope.say('number?')})"}
    wish = draft.any_of(by_number, by_number, f"eventually ({scope.say('truth')})")
    draft.declare("rules", "play-on", {"covers": draft.any_of(moves, moves[0]), "prefer": wish}, "")


def reaction(draft, name):
    kind = draft.any_of(*sorted({subject.kind for subject in draft.subjects}), "move")
    subject = draft.any_of(*draft.subjects_of(kind))
    when = draft.any_of("before", "instead", *["after"] * (0 if kind == "ending" else 3))
    about, scope = subject.name, subject.scope
    if kind == "move" and draft.chance(0.2):
        about, scope = [each.name for each in draft.subjects_of("move")], draft.scope
    rule, lines = {when: about}, script(draft, scope)
    if when != "after" and kind in ("turn", "step", "die", "ending"):  # or it might keep the game from going on
        rule["if"] = f"fuel is more than 0 and ({scope.condition(1)})"
        lines = ["subtract 1 from fuel", *as_list(lines)]
    elif draft.chance(0.5):
        rule["if"] = conditions(draft, scope)
    draft.subjects.append(Subject(name, "rule", scope))
    return rule | {"do": lines}


def declare_rules(draft):
    if draft.has("look-ahead"):
        for _ in draft.several(1, 2):
            draft.declare("rules", draft.grammar.new_name("rule"), rule_that_looks_ahead(draft), "")
        if draft.chance(0.3):
            declare_playing_on(draft)
    for _ in draft.several(1, 2) if draft.has("legality") else ():
        draft.declare("rules", draft.grammar.new_name("rule"), legality_rule(draft), "")
    for _ in draft.several(1, 3) if draft.has("reactions") else ():
        name = draft.grammar.new_name("rule")
        draft.declare("rules", name, reaction(draft, name), "")
