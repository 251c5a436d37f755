"""The set-up, and whose turn comes next."""

from patamat.dsl.model.statements import Part, Script

from . import other_positions, result
from .agenda import Context, Do, DoItself, EndOfSteps, EndOfTurn, Jump, Play
from .events import OfPlayer


def begin_round(steps: Script, play: Play) -> None:
    context = Context({play.game.me: (play.position.on_turn,)})
    play.in_setup = True
    play.next_do(EndOfSteps(play.game.setup, context), EndOfTurn())
    play.next_run(steps, context)


def repeat_if_asked(end: EndOfSteps, play: Play) -> None:
    if play.jump and play.jump.step in end.steps:
        play.next_do(end)
        play.next_run(end.steps[end.steps.index(play.jump.step) :], end.context)
        play.jump = None


def step_named(name: str, play: Play) -> Part:
    return next(
        step for step in (*play.game.turn.body, *play.game.setup) if isinstance(step, Part) and step.origin.name == name
    )


def go_on(play: Play) -> None:
    """A turn has ended, or the set-up."""
    game, position, jump, was_setup = play.game, play.position, play.jump or Jump(), play.in_setup
    me, play.jump, play.in_setup = position.on_turn, None, False
    if jump.step in game.setup:
        position.plays_again -= {me}
        begin_round(game.setup[game.setup.index(jump.step) :], play)
    elif jump.step:
        again = DoItself(game.turn, Context({game.me: (me,)}), first_step=game.turn.body.index(jump.step))
        play.next_do(again, EndOfTurn())
    elif was_setup:
        _begin_turn(_in_play(jump.next_player or me, play), play)
    elif jump.next_player:
        _pass_to(jump.next_player, play)
    elif me in position.plays_again and _takes_turns(me, play):
        position.plays_again -= {me}
        _begin_turn(me, play)
    else:
        _pass_to(_after(me, play), play)


def _takes_turns(player: int, play: Play) -> bool:
    return player in play.position.playing or "next-player" in play.game.formulas


def _in_play(player: int, play: Play) -> int:
    """The player, or the first after them who takes turns."""
    while not _takes_turns(player, play):
        player = _after(player, play)
    return player


def _after(player: int, play: Play) -> int:
    seats = play.game.world.seats
    if formula := play.game.formulas.get("next-player"):
        named = result.said_for(player, formula, play.game, play.position)
        return named if named in seats else player
    return seats[(seats.index(player) + 1) % len(seats)]


def _pass_to(player: int, play: Play) -> None:
    while (player := _in_play(player, play)) in play.position.misses_a_turn:
        play.position.misses_a_turn -= {player}
        play.tell(OfPlayer("skipped", player))
        player = _after(player, play)
    _begin_turn(player, play)


def _begin_turn(player: int, play: Play) -> None:
    position, variables = play.position, play.game.world.variables
    position.on_turn = player
    for variable in variables.values():
        if variable.lasts_a_turn:
            position.begin_anew(variable)
    if counter := variables.get("#turn-number"):
        position.values[counter, position.on_turn] = (position.values[counter, position.on_turn][0] + 1,)
    other_positions.remember(position)
    play.tell(OfPlayer("turn", position.on_turn))
    play.next_do(Do(play.game.turn, Context({play.game.me: (position.on_turn,)})), EndOfTurn())
