"""Plays a batch of games from `game.root`, and tallies them on a sheet: scratch memory that the caller reserves."""

from patamat.dsl import limits
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.bots import begin_thinking, finish_thinking, think
from patamat.interpreter.kernel.chance import seed_random
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state, score_of
from patamat.interpreter.kernel.prelude import game, inline, mem, past
from patamat.interpreter.kernel.search import chance_offer

ROW = limits.SEATS + 1
#: Games shorter than this are counted by length. Longer ones are listed, and a full list ends the slice.
SHORT, LONG_LIST = 2_048, 256

# A sheet's slots. The caller says what to play: the games from `NEXT` up to `END`, and each seat's bot and level.
SEED, NEXT, END, MOST_MOVES, BOTS = range(5)
LEVELS = BOTS + ROW
#: Of the game in play: the moves made, whether the bots have begun it, and their seed.
MADE, BEGUN, BOTS_SEED, UNFINISHED, LONG_GAMES = range(LEVELS + ROW, LEVELS + ROW + 5)
#: By seat and place; and by seat and the number of sides in first place, where seat 0 counts every finished game.
PLACES = LONG_GAMES + 1
FIRSTS = PLACES + ROW * ROW
#: By seat: the sum of its final scores, and the number of games in which it had one.
SCORES = FIRSTS + ROW * ROW
SCORED = SCORES + ROW
LENGTHS = SCORED + ROW
LONG_LENGTHS = LENGTHS + SHORT
SHEET_SLOTS = LONG_LENGTHS + LONG_LIST


def keep_as_root() -> None:
    save_state(game.root)


@inline
def tally_game(sheet: int, moves: int) -> None:
    if not mem[game.over]:
        mem[sheet + UNFINISHED] += 1
        return
    if moves < SHORT:
        mem[sheet + LENGTHS + moves] += 1
    else:
        mem[sheet + LONG_LENGTHS + mem[sheet + LONG_GAMES]] = moves
        mem[sheet + LONG_GAMES] += 1
    first = 0
    sides = 0
    for seat in range(1, game.seats + 1):
        mem[sheet + PLACES + seat * ROW + mem[game.rank + seat]] += 1
        if mem[game.rank + seat] == 1:
            sides += not first & mem[game.team + seat]
            first |= 1 << seat
    mem[sheet + FIRSTS + sides] += 1
    for seat in range(1, game.seats + 1):
        mem[sheet + FIRSTS + seat * ROW + sides] += first >> seat & 1
        if game.has_score:
            score = score_of(seat)
            if score != NO_NUMBER:
                mem[sheet + SCORES + seat] += score
                mem[sheet + SCORED + seat] += 1


def play_random_batch(sheet: int, budget: int) -> None:
    """Makes about `budget` moves. It may stop within a game, which the next call takes up again."""
    number = mem[sheet + NEXT]
    made = mem[sheet + MADE]
    most = mem[sheet + MOST_MOVES]
    while budget > 0 and number < mem[sheet + END] and mem[sheet + LONG_GAMES] < LONG_LIST:
        if not made:
            restore_state(game.root)
            seed_random(mem[sheet + SEED], number)
        mem[game.unlisted] = budget < most - made
        moves = play_at_random(min(most - made, budget))
        mem[game.unlisted] = 0
        made += moves
        budget -= moves + 1
        if mem[game.over] or made == most:
            tally_game(sheet, made)
            made = 0
            number += 1
            mem[sheet + NEXT] = number
    mem[sheet + MADE] = made


def play_bot_batch(sheet: int, budget: int) -> None:
    """Takes `budget` steps, each a move or a round of thought. After a failure in thought, it can be called again."""
    for _ in range(budget):
        if mem[sheet + NEXT] == mem[sheet + END] or mem[sheet + LONG_GAMES] == LONG_LIST:
            return
        made = mem[sheet + MADE]
        if not mem[sheet + BEGUN]:
            restore_state(game.root)
            seed_random(mem[sheet + SEED], mem[sheet + NEXT])
            mem[sheet + BOTS_SEED] = mem[game.random]
            mem[sheet + BEGUN] = 1
            play_at_random(0)
        elif mem[game.thinking]:
            if think(1):
                play_logged(finish_thinking(), made)
                mem[sheet + MADE] = made + 1
        elif mem[game.over] or made == mem[sheet + MOST_MOVES]:
            tally_game(sheet, made)
            mem[sheet + MADE] = 0
            mem[sheet + BEGUN] = 0
            mem[sheet + NEXT] += 1
        elif mem[game.actor]:
            seat = sheet + mem[game.actor]
            begin_thinking(mem[seat + BOTS], mem[seat + LEVELS], mem[sheet + BOTS_SEED], made)
        else:
            play_logged(chance_offer(), made)
            mem[sheet + MADE] = made + 1


@inline
def play_logged(offer: int, made: int) -> None:
    if past.is_kept and made < past.most_moves:
        mem[past.log + made] = mem[game.offer_numbers + offer]
    play(mem[game.offer_payloads + offer])
