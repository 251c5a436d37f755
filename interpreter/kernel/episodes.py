"""Steps many games, one action each, and begins anew those that end. Each game has a row, in which it waits."""

from patamat.interpreter.kernel.chance import MASK, draw, scramble, seed_random
from patamat.interpreter.kernel.features import add_features
from patamat.interpreter.kernel.offers import offer_numbered
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state
from patamat.interpreter.kernel.prelude import game, inline, ir, mem
from patamat.interpreter.kernel.rewards import write_rewards
from patamat.interpreter.kernel.views import seat_on_turn

# A sheet's slots. The caller fills them in. `ONLY_CHANCE` is for a game with no decisions, whose one action is 0.
MOST_MOVES, SCORE_SIGN, ONLY_CHANCE, ROW_SLOTS, STATE_AT, RESULT_SLOTS = range(6)
#: Addresses: an action for each game, the rows, the results of the games of one call, and a result's worth of zeros.
ACTIONS, ROWS, RESULTS, ZEROS = range(6, 10)
#: What changes from step to step: the seed if all games are to begin, and else -1; the game in hand; whether it is in
#: the machine; and how many of its games in a row have ended before anybody could act.
SEED, NEXT, IS_LOADED, IDLE_GAMES, SHEET_SLOTS = range(10, 15)
MOST_IDLE_GAMES = 1_000

# A row's slots. Pairs of a number and a payload follow from `OFFERS` on, and then, from `STATE_AT`, the state.
DICE, MOVES, CHANCE_MOVES, HAS_ACTED, CHOSEN, OFFER_COUNT, OFFERS = range(7)
# A result's slots. The features follow the rewards, and then comes the mask, with a byte for each action.
ACTOR, ENDING, REWARDS = range(3)
TERMINATED, TRUNCATED = 1, 2
_CHANCE_MOVES_IN_A_CALL = 4_096  # so that Ctrl-C is seen


def accept_actions(sheet: int, games: int) -> int:
    """Gives the first game whose action is not legal, or -1. No game is played on yet."""
    for index in range(games):
        row = mem[sheet + ROWS] + index * mem[sheet + ROW_SLOTS]
        action = mem[mem[sheet + ACTIONS] + index]
        at = row + OFFERS
        end = at + 2 * mem[row + OFFER_COUNT]
        while at < end and mem[at] != action:
            at += 2
        if at == end:
            return index
        mem[row + CHOSEN] = mem[at + 1]
    return -1


def step_games(sheet: int, first: int, end: int) -> int:
    """Gives whether it has come to `end`. If not, the next call goes on where it stopped."""
    budget = _CHANCE_MOVES_IN_A_CALL
    for index in range(mem[sheet + NEXT], end):
        row = mem[sheet + ROWS] + index * mem[sheet + ROW_SLOTS]
        result = mem[sheet + RESULTS] + (index - first) * mem[sheet + RESULT_SLOTS]
        if not mem[sheet + IS_LOADED]:
            ir.copy(result, mem[sheet + ZEROS], mem[sheet + RESULT_SLOTS])
            mem[sheet + IDLE_GAMES] = 0
            take_action(sheet, row, index)
        while True:
            if mem[game.over] or mem[row + MOVES] == mem[sheet + MOST_MOVES]:
                end_episode(sheet, row, result)
            elif mem[game.actor] or mem[sheet + ONLY_CHANCE]:
                break
            else:
                move_by_chance(row)
            budget -= 1
            if budget == 0 or mem[sheet + IDLE_GAMES] == MOST_IDLE_GAMES:
                mem[sheet + NEXT] = index
                mem[sheet + IS_LOADED] = 1
                return 0
        mem[sheet + IS_LOADED] = 0
        await_action(sheet, row, result)
    mem[sheet + NEXT] = end
    return 1


@inline
def take_action(sheet: int, row: int, index: int) -> None:
    if mem[sheet + SEED] >= 0:
        seed_random(mem[sheet + SEED], index)
        begin_episode(row, mem[game.random])
        return
    restore_state(row + mem[sheet + STATE_AT])
    mem[row + HAS_ACTED] = 1
    if mem[sheet + ONLY_CHANCE]:
        play_at_random(0)
        move_by_chance(row)
    else:
        mem[row + MOVES] += 1
        play(mem[row + CHOSEN])


def begin_episode(row: int, dice: int) -> None:
    mem[row + DICE] = dice
    mem[row + MOVES] = 0
    mem[row + CHANCE_MOVES] = 0
    mem[row + HAS_ACTED] = 0
    restore_state(game.root)
    play_at_random(0)


@inline
def end_episode(sheet: int, row: int, result: int) -> None:
    """A game in which nobody has acted is passed over."""
    if not mem[row + HAS_ACTED]:
        mem[sheet + IDLE_GAMES] += 1
    elif mem[game.over]:
        mem[result + ENDING] = TERMINATED
        write_rewards(result + REWARDS, mem[sheet + SCORE_SIGN])
    else:
        mem[result + ENDING] = TRUNCATED
    begin_episode(row, scramble((mem[row + DICE] + 1) & MASK))


def move_by_chance(row: int) -> None:
    """The move that `chance_move` makes. That counts the weights up in the order of the moves' numbers."""
    total = 0
    low = mem[game.offer_numbers]
    high = low
    for index in range(mem[game.offers]):
        total += mem[game.offer_weights + index]
        low = min(low, mem[game.offer_numbers + index])
        high = max(high, mem[game.offer_numbers + index])
    drawn = draw(mem[row + DICE], mem[row + CHANCE_MOVES], total)
    while low < high:
        middle = (low + high) >> 1
        up_to_middle = 0
        for index in range(mem[game.offers]):
            up_to_middle += mem[game.offer_weights + index] * (mem[game.offer_numbers + index] <= middle)
        if up_to_middle > drawn:
            high = middle
        else:
            low = middle + 1
    mem[row + MOVES] += 1
    mem[row + CHANCE_MOVES] += 1
    play(mem[game.offer_payloads + offer_numbered(low)])


@inline
def await_action(sheet: int, row: int, result: int) -> None:
    features = result + REWARDS + game.seats
    only_chance = mem[sheet + ONLY_CHANCE]
    count = 1 if only_chance else mem[game.offers]
    mem[row + OFFER_COUNT] = count
    for index in range(count):
        action = 0 if only_chance else mem[game.offer_numbers + index]
        mem[row + OFFERS + 2 * index] = action
        mem[row + OFFERS + 2 * index + 1] = mem[game.offer_payloads + index]
        mem[features + game.features.size + (action >> 3)] |= 1 << 8 * (action & 7)
    save_state(row + mem[sheet + STATE_AT])
    seat = seat_on_turn() if only_chance else mem[game.actor]
    mem[result + ACTOR] = seat - 1
    add_features(seat, features)
