"""The set-up, and whose turn comes next."""

from patamat.dsl.model.statements import Part, Script

from . import result
from .agenda import Context, Do, EndOfSteps, EndOfTurn, Jump, Play
from .events import OfPlayer


def begin_round(steps: Script, play: Play) -> None:
    context = Context({play.game.me: (play.position.on_turn,)})
    play.in_setup = True
    play.next_do(EndOfSteps(play.game.setup, context), EndOfTurn())
    play.next_run(steps, context)


def repeat_if_asked(end: EndOfSteps, play: Play) -> None:
    if play.jump and (steps := _from(play.jump.step, end.steps)):
        play.jump = None
        play.next_do(end)
        play.next_run(steps, end.context)


def go_on(play: Play) -> None:
    """A turn has ended, or the set-up."""
    position, jump = play.position, play.jump or Jump()
    play.jump = None
    if steps := _from(jump.step, play.game.setup):
        begin_round(steps, play)
    elif jump.next_player:
        _pass_to(jump.next_player, play)
    elif play.in_setup:
        _pass_to(position.on_turn, play)
    elif position.on_turn in position.plays_again:
        position.plays_again -= {position.on_turn}
        _begin_turn(play)
    else:
        _pass_to(_after(position.on_turn, play), play)


def _from(name: str | None, steps: Script) -> Script:
    """The step of that name and those after it, or none."""
    names = [step.origin.name for step in steps if isinstance(step, Part)]
    return steps[names.index(name) :] if name in names else ()


def _after(player: int, play: Play) -> int:
    seats = play.game.world.seats
    if formula := play.game.formulas.get("next-player"):
        named = result.said_for(player, formula, play.game, play.position)
        return named if named in seats else player
    return seats[(seats.index(player) + 1) % len(seats)]


def _pass_to(player: int, play: Play) -> None:
    position = play.position
    while True:
        if player in position.ranks and "next-player" not in play.game.formulas:
            pass
        elif player in position.misses_a_turn:
            position.misses_a_turn -= {player}
            play.tell(OfPlayer("skipped", player))
        else:
            break
        player = _after(player, play)
    position.on_turn = player
    _begin_turn(play)


def _begin_turn(play: Play) -> None:
    position, variables = play.position, play.game.world.variables
    play.in_setup = False
    for variable in variables.values():
        if variable.lasts_a_turn:
            position.begin_anew(variable)
    if counter := variables.get("#turn-number"):
        position.values[counter, position.on_turn] = (position.values[counter, position.on_turn][0] + 1,)
    play.tell(OfPlayer("turn", position.on_turn))
    play.next_do(Do(play.game.turn, Context({play.game.me: (position.on_turn,)})), EndOfTurn())
