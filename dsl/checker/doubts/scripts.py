"""Statements, clauses and picks that can never do anything."""

from collections.abc import Sequence

from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import Span
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.moves import Move, Spelling
from patamat.dsl.model.statements import (
    EndGame,
    EndTurn,
    MissTurn,
    Part,
    PassTo,
    PlayAgain,
    RepeatFrom,
    Script,
    Statement,
    all_statements,
)
from patamat.dsl.model.symbols import Binding, Variable
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.parse.game_tree import WrittenDie, WrittenMove
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.wording import listed

_NO_SUM = "Doing that twice is the same as doing it once."


def _always_jumps(sentence: Sentence, script: Script) -> bool:
    """A verb that some rule is about is inside a `Part`, and may be replaced. A clause may be there to be switched."""
    last = sentence.parts[-1] if sentence.form == "script" and sentence.parts else sentence
    jump = script[-1] if script and last.form == "action" else None
    return isinstance(jump, RepeatFrom | EndTurn | EndGame | PassTo) and jump.span == last.span


def after_a_jump(sentence: Sentence, script: Script, rest: Sequence[Sentence], scope: Scope) -> None:
    if rest and sentence.form == "action" and sentence.parts[0].text in ("repeat", "end", "pass", "win"):
        message = f"This never runs, since `{sentence.span.text}` skips the statements that remain. Put it before that."
        scope.session.weigh("no-effect", rest[0].span, message if _always_jumps(sentence, script) else None)


def last_let(sentence: Sentence, rest: Sequence[Sentence], scope: Scope) -> None:
    if not rest:
        message = f"`let` names `{sentence.parts[0].text}` for the rest of its list, and nothing follows it there."
        scope.session.weigh("no-effect", sentence.span, f"{message} To keep a value, `set` a variable.")


def twice(sentence: Sentence, script: Script, rest: Sequence[Sentence], scope: Scope) -> None:
    if rest and rest[0].span.text == sentence.span.text and sentence.form == "action" and _only_marks(script):
        scope.session.weigh("no-effect", rest[0].span, f"{_NO_SUM} Keep a count in a variable.")


def _only_marks(script: Script) -> bool:
    return bool(script) and all(isinstance(statement, PlayAgain | MissTurn) for statement in script)


def repetition(sentence: Sentence, members: Value, script: Script, scope: Scope) -> None:
    """Of the clauses `as` and `for each`. `script` is what is done for one member."""
    who, body = sentence.parts[-2:]
    jump, is_as = script[-1] if _always_jumps(body, script) else None, sentence.form == "acting_as"
    message = None
    if is_as and len(script) == 1 and isinstance(jump, RepeatFrom | EndTurn | EndGame):
        cure = " To give somebody the turn, write `pass to ...`"
        cure += " in `setup`, to say who begins the round." if _is_of_setup(jump, scope) else "."
        if members.type.certain:  # or else it says whether to jump
            message = f"`as {who.span.text}` changes nothing, since a jump is the same for every player."
            message += "" if isinstance(jump, EndGame) else cure
    elif members.type.single and (jump or _only_marks(script)):
        return  # a game for two says nothing of what the sentence does for more
    elif jump:
        message = f"This is done only for the first of `{who.span.text}`, since its jump skips the others."
    elif _only_marks(script) and not is_as and body.form == "action":
        are_players = scope.session.kinds(members) == {Kind.PLAYER}
        cure = (
            f"For each of them to do it, write `as {who.span.text}`." if are_players else "Keep a count in a variable."
        )
        message = f"It is I who am to `{body.span.text}`, each time. {_NO_SUM} {cure}"
    scope.session.weigh("no-effect", who.span, message)


def _is_of_setup(jump: Statement, scope: Scope) -> bool:
    return isinstance(jump, RepeatFrom) and jump.step not in scope.world.outline.turn


def argument(sentence: Sentence, verb: str, scope: Scope) -> None:
    """Of a value that a verb or an action takes one of."""
    if sentence.word == "none":
        message = f"Given `none`, `{verb}` does nothing at all, not even in part."
        if verb in scope.world.outline.actions:
            message += " Give it a value, or write an action that does without one."
        scope.session.weigh("no-effect", sentence.span, message)


def picks(written: WrittenMove, move: Move, effect: Part, scope: Scope) -> None:
    """A move with no `do` has an effect of its own only if it names a `piece` and a `target`."""
    if written.do or not move.choices:
        return
    named = {line.binding for line in move.namings}
    is_used = effect.body or any(named & value.free for each in all_statements([effect]) for value in each.operands)
    names = listed((line.binding.name for line in move.choices), "and")
    message = f"The move `{move.origin.name}` picks {names}, but it has no `do`, and no rule acts on what it picks."
    message += " Give it a `do`; without one, a move only sends a `piece` to a `target`."
    scope.session.weigh("no-effect", move.origin.span, None if is_used else message)


def faces(die: WrittenDie, sides: Value, face: Binding, spelling: Spelling, scope: Scope) -> None:
    is_spelt = any(face in field.free for field in spelling.fields)
    are_alike = sides.type.single or len(set(row_of(sides))) == 1
    message = f"`reads` spells all faces of `{die.origin.name}` alike, so chance has one move: the first face."
    message += " Put `<face>` in it."
    scope.session.weigh("misread", die.origin.span, None if is_spelt or are_alike else message)


def showing(sentence: Sentence, items: Value, scope: Scope) -> None:
    things = [scope.world.things[id] for id in items.type.things]
    is_plain = things and all(thing.kind is Kind.PIECE and thing.seen_by is Audience.EVERYONE for thing in things)
    message = f"Everybody always sees `{sentence.span.text}`. To show or hide a piece, declare it `seen-by: owner`."
    scope.session.weigh("no-effect", sentence.span, message if is_plain else None)


def owners(span: Span, variable: Variable, given: Value, scope: Scope) -> None:
    """A seat may be empty, so only other owners are doubted."""
    kinds, has_it = scope.session.kinds(given), not given.type.things.isdisjoint(variable.owners or ())
    if kinds and Kind.PLAYER not in kinds:
        message = f"`{variable.name}` is not kept for what this names, so nothing changes. Look at its `per`."
        scope.session.weigh("no-effect", span, None if has_it else message)
