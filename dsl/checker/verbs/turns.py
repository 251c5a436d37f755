"""The verbs that wait for a move, steer the turn, and end the game."""

from functools import partial

from patamat.dsl.checker.nouns import die_named
from patamat.dsl.checker.verbs.acts import Act, for_each, verb_about
from patamat.dsl.diagnostics import unknown
from patamat.dsl.model import builders
from patamat.dsl.model import statements as s
from patamat.dsl.model.statements import Script
from patamat.dsl.parse.sentence_tree import Sentence

verb = partial(verb_about, "The turn and the end")

verb("roll DIE", "Chance picks a face. The die's name stands for it until the next roll.")(
    lambda act, name: act.callees.roll(die_named(name, act.scope), act.scope, act.span)
)
verb("choose from MENU", "I make one of the menu's legal moves, if it has any.")(
    lambda act, name: act.callees.choose(name, act.scope)
)


@verb("repeat from STEP", "Jumps to a step of this turn. A step of `setup` ends the turn, and begins a new round.")
def _repeat(act: Act, name: Sentence) -> Script:
    steps = [*act.world.outline.turn, *act.world.outline.setup]
    text = name.span.text
    if name.word is None or text not in steps:
        raise unknown("unknown-name", name.span, text, f"`{text}` is not a step of `turn` or `setup`.", steps)
    return (s.RepeatFrom(act.span, text),)


verb("end turn", "Jumps to the end of the turn.")(lambda act: (s.EndTurn(act.span),))
verb("end game", "Ends the game at once. `ranking` places those who have no place.")(lambda act: (s.EndGame(act.span),))
verb("pass to PLAYER", "Jumps to the end of the turn, or of the set-up; the next turn is that player's.")(
    lambda act, player: for_each(
        builders.among(player, act.world.seats), act.span, lambda seat: (s.PassTo(act.span, seat),)
    )
)
verb("play again", "When a turn of mine next ends, I take another at once. Two do not add up.")(
    lambda act: (s.PlayAgain(act.span, act.me),)
)
verb("miss a turn", "The next time that the turn would pass to me, it passes over me. Two do not add up.")(
    lambda act: (s.MissTurn(act.span, act.me),)
)
verb("win", "My team and I take the best place left, and the game ends.")(
    lambda act: (s.RankNext(act.span, act.me), s.EndGame(act.span))
)
verb("rank PLAYERS next", "They and their teams share the best place left. The game ends when one side is left.")(
    lambda act, players: (s.RankNext(act.span, builders.among(players, act.world.seats)),)
)
verb("rank PLAYERS last", "They and their teams share the worst place left. The game ends when one side is left.")(
    lambda act, players: (s.RankLast(act.span, builders.among(players, act.world.seats)),)
)
