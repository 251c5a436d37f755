"""Monte Carlo tree search, for any number of players, with chance and hidden things.

Each round imagines the hidden things anew, and walks one tree whose edges are move numbers. Since a move is not on
offer in every imagined game, exploring goes by how often it was. Where nothing is hidden, sure results are proved.
"""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.kernel.chance import below
from patamat.interpreter.kernel.curiosity import learning_bonus, note_starting_point, roaming_bonus
from patamat.interpreter.kernel.imagining import imagine
from patamat.interpreter.kernel.judging import OWN_WEIGHT, judge_by_hints, measure_leads, reward
from patamat.interpreter.kernel.offers import first_with_number, offer_numbered
from patamat.interpreter.kernel.plans import beats_the_search, forget_plans, planned_move, weigh_plan
from patamat.interpreter.kernel.play import play, play_at_random
from patamat.interpreter.kernel.prelude import game, inline, mem, mind, past

# A node's slots. `MOVER` made the move that leads to it; `PROVED` is 1 more than the first seat's sure reward.
NUMBER, CHILD, SIBLING, MOVER, VISITS, TOTAL, OFFERED, PROVED = range(8)
#: The first playouts tell whether games end soon enough to be played out. If not, positions are judged at once.
PROBES, LONG = 8, 160
#: Each move of a playout takes this much off a win, so that whoever is sure to win also ends the game.
HASTE = UNIT // 16_384
_LONGEST_PLAN = 12
EXPLORATION = 150  # of 256


def begin_search() -> None:
    mem[mind.node_count] = 0
    mem[mind.probes_finished] = 0
    mem[mind.has_root_leads] = 0
    mem[mind.usual_gain] = 16 * OWN_WEIGHT
    mem[mind.can_learn] = 0
    forget_plans()
    new_node(0, 0, 0)
    # In a random order: where all moves look alike, always taking the first could go round for ever.
    for index in range(mem[mind.move_count]):
        drawn = mind.moves + index + below(mem[mind.move_count] - index)
        new_node(mind.nodes, mem[drawn], mem[mind.seat])
        mem[drawn] = mem[mind.moves + index]
    mem[mind.first_random] = mem[game.random]


def new_node(parent: int, number: int, mover: int) -> int:
    """0 if the tree is full."""
    if mem[mind.node_count] >= mind.most_nodes:
        return 0
    node = mind.nodes + mind.node_slots * mem[mind.node_count]
    mem[mind.node_count] += 1
    for slot in range(mind.node_slots):
        mem[node + slot] = 0
    mem[node + NUMBER] = number
    mem[node + MOVER] = mover
    if parent:
        mem[node + SIBLING] = mem[parent + CHILD]
        mem[parent + CHILD] = node
    return node


@inline
def can_prove() -> int:
    return game.sides == 2 and not game.has_secrets


@inline
def proved_reward(node: int, seat: int) -> int:
    first = mem[node + PROVED] - 1
    return first if mem[game.team + 1] >> seat & 1 else UNIT - first


@inline
def promise(child: int) -> int:
    """The mean reward, and more for a move that has been tried seldom."""
    visits = mem[child + VISITS]
    if can_prove() and mem[child + PROVED]:
        return proved_reward(child, mem[child + MOVER])
    offered = mem[child + OFFERED]
    root_log = mem[mind.root_logs + (offered if offered < 256 else 255 + min(offered >> 8, mind.table_size - 1))]
    scaled = visits
    while scaled >= mind.table_size:
        scaled >>= 2
        root_log >>= 1
    return mem[child + TOTAL] // visits + (root_log * mem[mind.inverse_roots + scaled] * EXPLORATION >> 24)


def chance_offer() -> int:
    total = 0
    for index in range(mem[game.offers]):
        total += mem[game.offer_weights + index]
    drawn = below(total)
    index = 0
    while drawn >= mem[game.offer_weights + index]:
        drawn -= mem[game.offer_weights + index]
        index += 1
    return index


def chosen_offer(node: int) -> int:
    """An untried move if there is one, or else the most promising; -1 if none is legal in the real game."""
    offers = mem[game.offers]
    for index in range(offers):
        mem[mind.tried + index] = 0
    best = -1
    best_promise = -1
    child = mem[node + CHILD]
    while child:
        index = first_with_number(mem[child + NUMBER], offers)
        if index < offers:
            mem[mind.tried + index] = child
            mem[child + OFFERED] += 1
            worth = promise(child) if mem[child + VISITS] else 16 * UNIT + below(UNIT)
            if worth > best_promise:
                best = index
                best_promise = worth
        child = mem[child + SIBLING]
    untried = -1 if node == mind.nodes else untried_offer()
    return best if untried < 0 else untried


@inline
def untried_offer() -> int:
    """In a plan each shape of move is as likely as another, so that one step is not lost among a hundred rotations."""
    chosen = -1
    shape = -1
    shapes = 0
    members = 0
    is_drawn = 0
    for index in range(mem[game.offers]):
        if not mem[mind.tried + index]:
            own = 0
            while makes_plans() and mem[game.offer_numbers + index] >= mem[mind.shape_ends + own]:
                own += 1
            if own != shape:
                shape = own
                shapes += 1
                members = 0
                is_drawn = below(shapes) == 0
            members += 1
            if is_drawn and below(members) == 0:
                chosen = index
    return chosen


def child_numbered(node: int, number: int) -> int:
    child = mem[node + CHILD]
    while child and mem[child + NUMBER] != number:
        child = mem[child + SIBLING]
    return child


@inline
def longest_playout() -> int:
    return LONG if game.has_progress else 4 * LONG


@inline
def plays_out() -> int:
    return mem[mind.probes_finished] > (PROBES // 2 if game.has_progress else 0)


@inline
def makes_plans() -> int:
    return game.is_judged_by_turn and not plays_out()


def close_opening(length: int) -> None:
    """The bot's own first moves have been made."""
    seat = mem[mind.seat]
    mem[mind.opening_length] = length
    mem[mind.bonus] = learning_bonus(seat) if game.has_cards else 0
    if past.can_linger and not plays_out():
        mem[mind.bonus] += roaming_bonus(seat)


def descend() -> int:
    """Plays down the tree to a new node, or on to the end of a plan. Gives the number of nodes on `path`."""
    node = mind.nodes
    mem[mind.path] = node
    depth = 1
    turn = mem[game.turn]
    is_opening = 1
    while not mem[game.over] and depth < mind.deepest and not mem[node + PROVED]:
        mover = mem[game.actor]
        index = chosen_offer(node) if mover else chance_offer()
        if makes_plans() and is_opening and offer_numbered(planned_move(depth - 1)) >= 0:
            index = offer_numbered(planned_move(depth - 1))
        if index < 0:
            break
        number = mem[game.offer_numbers + index]
        child = mem[mind.tried + index] if mover else child_numbered(node, number)
        if not child:
            child = new_node(node, number, mover)
            if not child:
                break
            mem[child + OFFERED] = 1
        # The visit counts at once, so that a move which leads to an error is not tried for ever.
        mem[child + VISITS] += 1
        mem[mind.path + depth] = child
        mem[mind.opening + depth - 1] = number
        depth += 1
        if can_prove():
            mem[mind.widths + depth - 2] = mem[game.offers]
        play(mem[game.offer_payloads + index])
        node = child
        if is_opening and (mem[game.actor] != mover or mem[game.turn] != turn or depth > _LONGEST_PLAN):
            is_opening = 0
            close_opening(depth - 1)
            if mem[mind.trials]:
                break
        if mover and mem[child + VISITS] == 1 and not (makes_plans() and is_opening):
            break
    if is_opening:
        close_opening(depth - 1)
    return depth


def prove(depth: int) -> None:
    """A decision is settled once a move is sure to win, or all its moves are settled."""
    while depth > 1:
        depth -= 1
        node = mem[mind.path + depth - 1]
        mover = mem[mem[mind.path + depth] + MOVER]
        if not mover:
            return
        best = 0
        open_moves = mem[mind.widths + depth - 1]
        child = mem[node + CHILD]
        while child:
            if mem[child + PROVED]:
                open_moves -= 1
                if not best or proved_reward(child, mover) > proved_reward(best, mover):
                    best = child
            child = mem[child + SIBLING]
        if not best or (open_moves and proved_reward(best, mover) < UNIT):
            return
        mem[node + PROVED] = mem[best + PROVED]


def search_round(number: int) -> int:
    """Gives 1 if more rounds cannot change the choice."""
    if not number:  # the rounds that recall the past have used the generator, and their number varies
        mem[game.random] = mem[mind.first_random]
    if not imagine():
        return 0
    if not mem[mind.has_root_leads]:
        measure_leads(mind.root_leads)
        mem[mind.has_root_leads] = 1
    if number < PROBES:
        play_at_random(longest_playout())
        mem[mind.probes_finished] += mem[game.over]
        return 0
    note_starting_point(mem[mind.seat])
    depth = descend()
    leaf = mem[mind.path + depth - 1]
    if can_prove() and mem[game.over] and not mem[leaf + PROVED]:
        mem[leaf + PROVED] = 1 + reward(1)
        prove(depth)
    haste = 0
    if not mem[leaf + PROVED]:
        if plays_out():
            haste = HASTE * (longest_playout() - play_at_random(longest_playout()))
        if not mem[game.over]:
            judge_by_hints()
    for seat in range(1, game.seats + 1):
        if mem[leaf + PROVED]:
            mem[mind.rewards + seat] = proved_reward(leaf, seat)
        elif mem[game.over]:
            mem[mind.rewards + seat] = reward(seat) * (UNIT + (0 if can_prove() else haste)) // UNIT
    mem[mind.rewards + mem[mind.seat]] += mem[mind.bonus]
    if makes_plans() and depth - 1 == mem[mind.opening_length]:
        weigh_plan(depth - 1, mem[mind.rewards + mem[mind.seat]])
    for index in range(1, depth):
        node = mem[mind.path + index]
        mem[node + TOTAL] += mem[mind.rewards + mem[node + MOVER]]
    return mem[mind.nodes + PROVED] != 0


def most_trusted_move() -> int:
    """A sure win, or else the most visited move that is not sure to lose, unless a plan promises more."""
    best = 0
    best_worth = -(1 << 62)
    root = mind.nodes
    child = mem[root + CHILD]
    while child:
        worth = mem[child + VISITS] * (UNIT + 1) + mem[child + TOTAL] // max(mem[child + VISITS], 1)
        if mem[child + PROVED]:
            sure = proved_reward(child, mem[mind.seat])
            if sure == UNIT or mem[child + PROVED] == mem[root + PROVED]:
                worth += 1 << 60
            elif sure == 0:
                worth -= 1 << 60
        if worth > best_worth:
            best = child
            best_worth = worth
        child = mem[child + SIBLING]
    if not mem[best + PROVED] and beats_the_search(mem[best + TOTAL] // max(mem[best + VISITS], 1)):
        return mem[mind.plan_move]
    return mem[best + NUMBER]
