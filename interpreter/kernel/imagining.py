"""Sets up games that a bot's seat cannot tell from the real one.

As long as the seat can follow the paused script, and knows each card that it holds, it is enough to deal anew. If not,
the real script is never looked at: the turn is played again from its start, with a guess for each move not seen.
"""

from patamat.interpreter.abi.records import RECORD_SLOTS
from patamat.interpreter.ir.pausing import ITEM_MARK
from patamat.interpreter.kernel.chance import MASK, seed_random
from patamat.interpreter.kernel.items import known_by
from patamat.interpreter.kernel.journal import NUMBER_SHIFT, SECRET
from patamat.interpreter.kernel.offers import offer_numbered
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, run, save_state, start
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, mind, past
from patamat.interpreter.kernel.records import begin_records
from patamat.interpreter.kernel.redeal import redeal
from patamat.interpreter.kernel.views import write_table

_REPLAYS = 4  # for one imagined game
_MOST_MOVES = 10_000  # of one replay, with those of its shuffles
_TRIES = 16


def imagine() -> int:
    """Leaves an imagined game with its moves on offer; or gives 0, if it hit on none."""
    restore_state(mind.real)
    if game.has_secrets:
        mem[game.journalling] = 0
        if has_lost_track(mem[mind.seat]):
            return imagine_by_replay(mem[mind.seat])
        redeal(mem[mind.seat], 0)
    play_at_random(0)
    return 1


def imagine_somehow() -> int:
    """As `imagine`, but it tries harder."""
    for _ in range(_TRIES):
        if imagine():
            return 1
    return 0


def imagine_for_actor(stream: int) -> int:
    """As `imagine`, for trying moves outside a bot. It takes the paused game with its moves on offer."""
    save_state(mind.real)
    mem[mind.seat] = mem[game.actor]
    seed_random(0, stream)
    do_without_the_past()
    return imagine_somehow()


@inline
def do_without_the_past() -> None:
    if past.is_kept:
        mem[past.forgets] = 0
        mem[past.infers] = 0


@inline
def has_lost_track(seat: int) -> int:
    for address in range(game.stack, mem[game.stack_pointer] if game.has_cards else 0):
        if (
            ITEM_MARK <= mem[address] < ITEM_MARK + game.items_end
            and not known_by(mem[address] - ITEM_MARK) >> seat & 1
        ):
            return 1
    return mem[game.lost_track] >> seat & 1


@inline
def imagine_by_replay(seat: int) -> int:
    """If no replay ends in what the seat sees, the script of one is put with the real position, dealt anew."""
    if mem[game.journal_length] > game.most_in_journal or not game.turn_start_slots:
        return 0
    sight = sight_of(seat)
    has_script = 0
    for _ in range(_REPLAYS):
        mem[game.journalling] = 1
        has_arrived = replay(seat)
        mem[game.journalling] = 0
        if has_arrived:
            if sight_of(seat) == sight:
                return 1
            save_state(mind.replayed)
            has_script = 1
    if has_script:
        restore_state(mind.real)
        redeal(seat, 0)
        mem[game.stack_pointer] = mem[mind.replayed + game.stack_pointer]
        mem[game.depth] = mem[mind.replayed + game.depth]
        mem[game.changes] = mem[mind.replayed + game.changes]
        ir.copy(game.stack, mind.replayed + game.stack, mem[game.stack_pointer] - game.stack)
        play_at_random(0)
    return has_script


def sight_of(seat: int) -> int:
    """A hash of what the seat sees on the table."""
    begin_records(seat)
    write_table(seat)
    sight = 0
    for at in range(game.records, game.records + RECORD_SLOTS * mem[game.record_count]):
        sight = (sight * 1_000_003 + mem[at]) & MASK
    return sight


@inline
def replay(seat: int) -> int:
    """Whether the turn, played again, has the moves that the seat saw, and comes to a decision of that seat."""
    if mem[mind.real + game.past_setup]:
        ir.copy(0, mind.real + game.turn_start, game.turn_start_slots)
        mem[game.stack_pointer] = game.stack
        redeal(seat, 1)
        mem[game.auto] = 0
        run(0)
    else:
        start(0)
    length = mem[mind.real + game.journal_length]
    for _ in range(_MOST_MOVES):
        made = mem[game.journal_length]
        if mem[game.over] or (made == length and mem[game.actor]):
            return mem[game.actor] == seat and not mem[game.over]
        move = mem[mind.real + game.journal_moves + made] if made < length else SECRET
        is_seen = not move & SECRET or move & (SECRET - 1) == seat
        offer = offer_numbered(move >> NUMBER_SHIFT) if is_seen else -1
        if offer >= 0:
            play(mem[game.offer_payloads + offer])
        else:
            play_at_random(1)
        if mem[game.journal_length] != made:  # a shuffle's moves are not entered
            differences = mem[game.journal_moves + made] ^ move
            if mem[game.journal_length] != made + 1 or differences & (MASK if is_seen else 2 * SECRET - 1):
                return 0
    return 0
