"""The verbs that wait for a move, steer the turn, and end the game."""

from patamat.dsl.checker.nouns import die_named
from patamat.dsl.checker.verbs.acts import Act, Script, for_each, verb
from patamat.dsl.diagnostics import unknown
from patamat.dsl.model import builders
from patamat.dsl.parse.sentence_tree import Sentence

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
    return act.do("repeat", text=text)


verb("end turn", "Jumps to the end of the turn.")(lambda act: act.do("end_turn"))
verb("end game", "Ends the game at once. `ranking` places those who have no place.")(lambda act: act.do("end_game"))
verb("pass to PLAYER", "Jumps to the end of the turn, or of the set-up; the next turn is that player's.")(
    lambda act, player: for_each(builders.among(player, act.world.seats), act.span, lambda seat: act.do("pass", seat))
)
verb("play again", "When a turn of mine next ends, I take another at once. Two do not add up.")(
    lambda act: act.do("again", act.me)
)
verb("miss a turn", "The next time that the turn would pass to me, it passes over me. Two do not add up.")(
    lambda act: act.do("miss", act.me)
)
verb("win", "My team and I take the best place left, and the game ends.")(
    lambda act: act.do("rank_next", act.me) + act.do("end_game")
)
verb("rank PLAYERS next", "They and their teams share the best place left. The game ends when one side is left.")(
    lambda act, players: act.do("rank_next", builders.among(players, act.world.seats))
)
verb("rank PLAYERS last", "They and their teams share the worst place left. The game ends when one side is left.")(
    lambda act, players: act.do("rank_last", builders.among(players, act.world.seats))
)
