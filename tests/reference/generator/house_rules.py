"""Makes up house rules for a game, and moves some of the game into a part."""

from .moves import move
from .rules import legality_rule, reaction
from .scripts import script

_USUAL = {"number": "usual + {small}", "truth": "usual or {truth}"}


def house_rule(draft, *, only_adds):
    """Of two that are stacked, one only adds and says `usual`, so that they never clash."""
    root = {"patamat": 1, "extends": "game.rules"}
    changes = [*_ADDITIONS, _replace_definition] if only_adds else _ADDITIONS + _CHANGES
    for change in draft.random.sample(changes, draft.any_of(1, 2, 3)):
        if found := change(draft):
            section, key, body = found
            if section == "remove":
                root.setdefault(section, []).append(key)
            else:
                root.setdefault(section, {})[key] = body
    return root


def _add_reaction(draft):
    name, known = draft.grammar.new_name("rule"), len(draft.subjects)
    rule = reaction(draft, name)
    del draft.subjects[known:]  # another house rule cannot see it
    return "rules", name, rule


def _add_legality(draft):
    return "rules", draft.grammar.new_name("rule"), legality_rule(draft)


def _add_move(draft):
    return "moves", *move(draft, draft.scope)[:2]


def _add_step(draft):
    where = draft.any_of("", " after play", " before play")
    scope = draft.scope.without("end pass") if "before" in where else draft.scope
    return "turn", draft.grammar.new_name("stage") + where, script(draft, scope, 1)


def _add_condition(draft):
    subject = draft.subjects_of("move")[0]
    return "moves", subject.name, {"if": subject.scope.without("stuck").condition()}


def _replace_definition(draft):
    if not draft.definitions:
        return None
    name, (type, scope) = draft.any_of(*draft.definitions.items())
    return "replace", name, scope.fill(_USUAL.get(type, f"if {{truth}} then usual else {{{type}}}"))


def _replace_script(draft):
    subject = draft.any_of(*draft.subjects_of("action", "step"))
    other = subject.scope.say("statement")
    name = subject.name + " of turn" * (subject.name == "play")
    usual = f"usual unless clock is 3 and ({subject.scope.condition(1)})"
    return "replace", name, draft.any_of(["usual", other], [other, "usual"], usual)


def _replace_condition(draft):
    subject = draft.subjects_of("move")[-1]
    if subject == draft.subjects_of("move")[0] or not isinstance(draft.root["moves"][subject.name].get("if"), str):
        return None
    return "replace", f"if of {subject.name}", f"usual or ({subject.scope.without('stuck').condition(1)})"


def _remove(draft):
    names = [*draft.root.get("rules", ()), *({"throw"} & set(draft.root["turn"]))]
    if not names:
        return None
    name = draft.any_of(*names)
    draft.subjects[:] = [subject for subject in draft.subjects if subject.kind != "rule"]  # they may go with it
    return "remove", name, None


_ADDITIONS = [_add_reaction, _add_legality, _add_move, _add_step]
_CHANGES = [_add_condition, _replace_definition, _replace_script, _replace_condition, _remove]


def split_off_part(draft):
    part = {"patamat": 1, "part": "true"}
    for section in ("variables", "define", "walks", "actions", "rules"):
        if section in draft.root and (section == "variables" or draft.chance(0.7)):
            first = next(iter(draft.root[section]))
            part[section] = {first: draft.root[section].pop(first)}
            if not draft.root[section]:
                del draft.root[section]
    draft.root["use"] = "part.rules"
    return part
