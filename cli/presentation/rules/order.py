"""Which chapter tells each clause, and which clauses are not played at all."""

import re
from contextlib import suppress

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import RulesError
from patamat.dsl.model.symbols import Row
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.prose.clauses import Clause, Path, sentences
from patamat.dsl.prose.shown_values import ShownValues

_BY_SECTION = {
    **dict.fromkeys(("seats", "teams", "grid", "board", "between"), "equipment"),
    **dict.fromkeys(("pieces", "cards", "dice", "zones", "variables", "words"), "equipment"),
    "options": "options",
    "setup": "setup",
    **dict.fromkeys(("turn", "next-player"), "turn"),
    **dict.fromkeys(("moves", "walks"), "moves"),
    **dict.fromkeys(("rules", "actions", "menus", "define"), "special"),
    **dict.fromkeys(("score", "ranking"), "end"),
}
SECTION_ORDER = {section: number for number, section in enumerate(_BY_SECTION)}
_ENDING = re.compile(r"^(win|rank|end game)\b")


def chapter_of(clause: Clause, clauses: dict[Path, Clause], checked: CheckedGame) -> str:
    section = clause.path[0]
    if section == "cards" and checked.world.outline.cards:
        return "cards"
    if section == "menus" and clause.path[1:]:
        others = (each for each in clauses.values() if each.path[:1] != ("menus",))
        choosers = (each for each in others if {"choose", clause.path[1]} <= each.words)
        chapter = next((chapter_of(chooser, clauses, checked) for chooser in choosers), "special")
        return {"turn": "moves", "cards": "special"}.get(chapter, chapter)
    ends = not clause.is_group and any(map(_ENDING.match, sentences(clause.node)))
    if ends and (section in ("rules", "actions") or (section == "turn" and not clause.words & {"choose", "roll"})):
        return "end"
    return _BY_SECTION[section]


def is_played(clause: Clause, checked: CheckedGame, values: ShownValues) -> bool:
    """Not an option that is off, a rule that waits for one, or what a house rule has left with no use."""
    outline, (section, *names) = checked.world.outline, clause.path
    if section == "score":
        return _row(outline.formulas["score"].body, values) != ()
    if not names:
        return True
    if section == "options":
        return checked.world.options[names[0]].value is not False
    if section == "rules":
        return all(_row(condition.value, values) != (0,) for condition in outline.rules[names[0]].conditions)
    if section == "menus":
        return any(move.origin in checked.reached for move in outline.menus[names[0]].moves)
    if section == "actions":
        return outline.actions[names[0]].origin in checked.reached
    return section != "walks" or outline.walks[names[0]].origin in checked.reached


def _row(sentence: Sentence, values: ShownValues) -> Row | None:
    """None if it depends on the play."""
    with suppress(RulesError):
        return values.fixed(sentence).row
    return None
