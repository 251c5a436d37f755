"""Goes through the game's moves so far, and notes what the bot's seat could gather from them.

The notes follow from those moves alone, as the seat saw them. They are kept from one thought to the next only to save
time, and are begun anew if the moves that they cover are not the first of this game.
"""

from patamat.interpreter.abi.recollection import MARK_BITS
from patamat.interpreter.kernel.beliefs import is_only_remembered, knows, last_glimpse
from patamat.interpreter.kernel.chance import MASK, MULTIPLIER, seed_random
from patamat.interpreter.kernel.inferring import examine_turn, hiding_mark
from patamat.interpreter.kernel.journal import SECRET
from patamat.interpreter.kernel.offers import offer_numbered
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state, start
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, mind, past, secrets

#: A search of so few rounds draws no inferences, and can place only the cards that it saw last.
FORGETFUL_LEVEL, REMEMBERED_CARDS = 100, 2
#: What each decision adds to `lingered`, and the part of that which fades with each.
LINGERING, _FADES_BY = 1_024, 1_024


def begin_recall(level: int, moves: int) -> int:
    """Gives how many rounds it will take. Here the caller must have written the moves to the log."""
    mem[past.length] = moves
    is_logged = moves <= past.most_moves
    mem[past.forgets] = past.can_forget and is_logged and level <= FORGETFUL_LEVEL
    mem[past.infers] = past.can_infer and is_logged and level > FORGETFUL_LEVEL
    if mem[past.noted_by] != mem[mind.seat]:
        if mem[past.noted_by]:
            ir.copy(past.shelf + mem[past.noted_by] * past.notes_slots, past.notes, past.notes_slots)
        ir.copy(past.notes, past.shelf + mem[mind.seat] * past.notes_slots, past.notes_slots)
        mem[past.noted_by] = mem[mind.seat]
    is_needed = is_logged and (past.can_linger or mem[past.forgets] or mem[past.infers])
    if not is_needed or mem[past.covered] > moves or mem[past.digest] != digest_of(mem[past.covered]):
        for address in range(past.notes, past.position):
            mem[address] = 0
        mem[past.digest] = digest_of(0)
    return moves - mem[past.covered] + 1 if is_needed else 0


@inline
def with_move(digest: int, index: int) -> int:
    return ((digest ^ digest >> 29) * MULTIPLIER + mem[past.log + index] + 1) & MASK


def digest_of(moves: int) -> int:
    digest = 1 + mem[past.forgets]
    for index in range(moves):
        digest = with_move(digest, index)
    return digest


def recall_round() -> None:
    """Each takes one move, and the last the present. An error in a game that it only tries leaves the notes sound."""
    seat = mem[mind.seat]
    made = mem[past.covered]
    mem[game.journalling] = 1
    seed_random(0, made)
    if made < mem[past.length]:
        recall_move(seat, made)
        return
    restore_state(mind.real)
    if past.can_forget and mem[past.forgets]:
        mem[past.fading_before] = oldest_remembered(seat)
    if past.can_infer and mem[past.infers] and believe_cautiously(seat, mind.real, 0):
        examine_turn(seat, mind.real, 0, past.belief)


def recall_move(seat: int, made: int) -> None:
    mem[past.covered] = made + 1
    mem[past.digest] = with_move(mem[past.digest], made)
    if made:
        restore_state(past.position)
        play_at_random(0)
    else:
        start(0)
    offer = -1 if mem[game.over] else offer_numbered(mem[past.log + made])
    if past.can_linger and mem[game.actor] == seat:
        note_lingering(seat)
    payload = mem[game.offer_payloads + max(offer, 0)]
    entry = game.journal_moves + min(mem[game.journal_length], game.most_in_journal - 1)
    if past.can_infer:
        mem[entry] = 0
    save_state(past.earlier)
    if offer >= 0:  # it is, unless the game began from an example's position
        play(payload)
    save_state(past.position)
    if past.can_forget and mem[past.forgets] and offer >= 0:
        note_glimpses(seat, payload)
    if past.can_infer and mem[past.infers]:
        mem[past.earlier + entry] = mem[entry]
        mem[past.earlier + game.journal_length] += 1
        mem[past.turn_has_a_shuffle] |= not mem[entry]
        if mem[game.past_setup] != mem[past.earlier + game.past_setup]:
            close_turn(seat)


def close_turn(seat: int) -> None:
    can_be_examined = believe_cautiously(seat, past.earlier, game.turn_start)
    mem[past.turn_has_a_shuffle] = 0
    ir.copy(past.turn_belief, past.belief, past.belief_slots)
    if can_be_examined:
        examine_turn(seat, past.earlier, game.turn_start, past.turn_belief)


def believe_cautiously(seat: int, turn: int, ending: int) -> int:
    """Sets `past.belief` to what surely outlasts the turn. Gives whether the seat saw enough to play it again."""
    ir.copy(past.deal.believed, past.turn_belief, past.belief_slots)
    length = mem[turn + game.journal_length]
    is_followed = mem[turn + game.past_setup] and length <= game.most_in_journal
    for index in range(length if is_followed else 0):
        move = mem[turn + game.journal_moves + index]
        if move & SECRET and move & (SECRET - 1) != seat:
            is_followed = 0
    kept = unreached_zones(seat, turn + game.turn_start, ending) if is_followed else 0
    for slot in range(past.belief_slots):
        mem[past.belief + slot] = 0
    for face in range(game.first_card, game.items_end):
        mem[past.belief + past.barred + face] = mem[past.turn_belief + past.barred + face] & kept
    for card in range(game.first_card, game.items_end):
        if mem[turn + game.turn_start + game.known + card] >> seat & 1:
            mem[past.belief + past.barred + mem[secrets.first_copy + card]] = 0
    return is_followed and not mem[past.turn_has_a_shuffle]


def unreached_zones(seat: int, before: int, after: int) -> int:
    """The marks of the zones that have no more unknown cards than they had."""
    marks = 0
    for number in range(63 // MARK_BITS):
        mark = (1 << MARK_BITS) - 1 << MARK_BITS * number
        gain = 0
        for card in range(game.first_card, game.items_end):
            gain += (hiding_mark(seat, card, after) == mark) - (hiding_mark(seat, card, before) == mark)
        if gain <= 0:
            marks |= mark
    return marks


def note_glimpses(seat: int, payload: int) -> None:
    """A card can be shown and hidden by one move. So the move is made again, by a seat that remembers no card."""
    restore_state(past.earlier)
    for card in range(game.first_card, game.items_end):
        if is_only_remembered(seat, card):
            mem[game.known + card] ^= 1 << seat
    play(payload)
    for card in range(game.first_card, game.items_end):
        if knows(seat, card):
            mem[past.glimpsed + card] = mem[past.covered]
            mem[past.face_glimpsed + mem[secrets.first_copy + card]] = mem[past.covered]


def oldest_remembered(seat: int) -> int:
    """The move since which the seat has seen `REMEMBERED_CARDS` of those that are hidden now."""
    since = mem[past.length] + 1
    count = 0
    while since and count < REMEMBERED_CARDS:
        latest = 0
        count = 0
        for card in range(game.first_card, game.items_end):
            if is_only_remembered(seat, card) and last_glimpse(card) < since:
                latest = max(latest, last_glimpse(card))
        since = latest
        for card in range(game.first_card, game.items_end):
            count += is_only_remembered(seat, card) and last_glimpse(card) >= since
    return since


def note_lingering(seat: int) -> None:
    for cell in range(game.first_place, game.cells_end):
        mem[past.lingered + cell] -= mem[past.lingered + cell] // _FADES_BY
    for piece in range(game.first_item, game.first_card):
        if is_own_and_on_a_cell(seat, piece):
            mem[past.lingered + mem[game.place + piece]] += LINGERING


@inline
def is_own_and_on_a_cell(seat: int, piece: int) -> int:
    is_seen = mem[game.seen + piece] >> seat & 1 if game.has_hidden_pieces else 1
    return is_seen and mem[game.owner + piece] == seat and mem[game.place + piece] < game.cells_end
