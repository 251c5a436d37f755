"""The bots' entry points, in a module of any mode.

With the game paused for a player and its moves on offer: `begin_thinking`, then `think` until it gives 1, then
`finish_thinking`. If `think` fails, the error was in an imagined game and cost only that round: call it again.
`game.thinking` is not 0 from the first call to the last.
"""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.kernel.chance import below, seed_random
from patamat.interpreter.kernel.imagining import do_without_the_past, imagine_somehow
from patamat.interpreter.kernel.judging import progress_or_zero, reward
from patamat.interpreter.kernel.lists import sort_by_keys
from patamat.interpreter.kernel.offers import offer_numbered
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state
from patamat.interpreter.kernel.prelude import game, mem, mind, past
from patamat.interpreter.kernel.recalling import begin_recall, recall_round
from patamat.interpreter.kernel.search import PROBES, begin_search, most_trusted_move, search_round

RANDOM, GREEDY, SEARCH = range(3)
EXPLORES_ONCE_IN = 20
_RESULT_WORTH = 1 << 30  # of each step of a reward, so that a result outweighs any progress
BOT_STREAMS = 1 << 40  # keeps a bot's random numbers apart from the dice of the same seed


def begin_thinking(bot: int, level: int, seed: int, stream: int) -> None:
    """`level` is the search's number of rounds, and `stream` that of the moves so far, which are in `past.log`."""
    begin_choosing(bot, seed, stream)
    if mem[mind.bot] == SEARCH:
        mem[mind.rounds] = PROBES + level
        mem[mind.rounds_done] = -begin_recall(level, stream) if past.is_kept else 0
        begin_search()


def begin_choosing(bot: int, seed: int, stream: int) -> None:
    """The same seed and stream give the same move."""
    mem[game.thinking] = 1
    mem[mind.outer_random] = mem[game.random]
    mem[mind.outer_journalling] = mem[game.journalling]
    seed_random(seed, stream + BOT_STREAMS)
    save_state(mind.real)
    count = mem[game.offers]
    for index in range(count):
        mem[mind.moves + index] = mem[game.offer_numbers + index]
    # The order of the offers can depend on hidden things; that of their numbers cannot.
    sort_by_keys(mind.moves, mind.moves, count)
    mem[mind.move_count] = count
    mem[mind.seat] = mem[game.actor]
    mem[mind.best] = mem[mind.moves + below(count)]
    mem[mind.ties] = 0
    mem[mind.rounds_done] = 0
    if count == 1 or (bot == GREEDY and below(EXPLORES_ONCE_IN) == 0):
        bot = RANDOM
    mem[mind.bot] = bot
    mem[mind.rounds] = 0 if bot == RANDOM else count + 1
    do_without_the_past()


def greedy_round(number: int) -> None:
    """The first round imagines a game, and each other tries one move in it."""
    if number == 0:
        mem[mind.imagined] = 0
        if not imagine_somehow():
            return
        save_state(mind.imagined)
        for index in range(mem[mind.move_count]):
            offer = offer_numbered(mem[mind.moves + index])
            mem[mind.payloads + index] = mem[game.offer_payloads + offer] if offer >= 0 else -1
        return
    if not mem[mind.imagined] or mem[mind.payloads + number - 1] < 0:
        return
    restore_state(mind.imagined)
    play(mem[mind.payloads + number - 1])
    seat = mem[mind.seat]
    worth = (2 * reward(seat) - UNIT) * _RESULT_WORTH if mem[game.over] else progress_or_zero(seat)
    if not mem[mind.ties] or worth > mem[mind.best_worth]:
        mem[mind.best_worth] = worth
        mem[mind.ties] = 0
    if worth == mem[mind.best_worth]:
        mem[mind.ties] += 1
        if below(mem[mind.ties]) == 0:
            mem[mind.best] = mem[mind.moves + number - 1]


def think(rounds: int) -> int:
    """Thinks for up to so many more rounds. Gives 1 when it is done."""
    for _ in range(rounds):
        number = mem[mind.rounds_done]
        if number >= mem[mind.rounds]:
            break
        mem[mind.rounds_done] = number + 1
        if mem[mind.bot] == GREEDY:
            greedy_round(number)
        elif past.is_kept and number < 0:
            recall_round()
        elif search_round(number):
            mem[mind.rounds] = 0
    return mem[mind.rounds_done] >= mem[mind.rounds]


def choose_greedily(seed: int, stream: int) -> int:
    """All three calls in one, which leave the search out of the module. If it fails, call `finish_thinking`."""
    begin_choosing(GREEDY, seed, stream)
    for number in range(mem[mind.rounds]):
        greedy_round(number)
    return finish_thinking()


def finish_thinking() -> int:
    """Puts the real game back with its moves on offer, and gives the index of the chosen one."""
    number = most_trusted_move() if mem[mind.bot] == SEARCH else mem[mind.best]
    if mem[mind.bot] != RANDOM:
        restore_state(mind.real)
        play_at_random(0)
    mem[game.random] = mem[mind.outer_random]
    mem[game.journalling] = mem[mind.outer_journalling]
    mem[game.thinking] = 0
    return offer_numbered(number)
