"""How the graph of a game's positions lies in memory. A node is the address of its record, which is one position's."""

from patamat.dsl import limits

#: A node's record. Its edges begin at `FIRST_EDGE`, and end where those of the next node begin. `ORIGIN` has the node
#: from which it was first come to, and the index of that move. The passes each use the last three in their own way.
KEY, ORIGIN, FACTS, FIRST_EDGE, VALUE, DISTANCE, MASS, NODE_SLOTS = range(8)
#: An edge is its target and its weight, and an origin its node and its index. The second takes the low bits.
LOW_BITS = 16
LOW = (1 << LOW_BITS) - 1

#: The `FACTS` begin with the seat that is to move, or 0 for chance.
ACTOR = 31
#: The game is over; it can still end; a player can still get to move; the node is the last of its component.
OVER, CAN_END, CAN_DECIDE, CLOSES = 32, 64, 128, 256
#: Where the game is over: how many sides have first place, and the set of their seats.
SIDES_SHIFT, FIRST_SHIFT = 9, 14

#: A sheet's slots. The caller writes the first group: where each region begins and ends, and the hash table's mask.
NODES, NODES_END, EDGES, EDGES_END, QUEUE, QUEUE_END, TABLE, TABLE_MASK, ORDER, WAITING, START, HERE = range(12)
#: Where the next node and edge go, and the ends of the queue of states whose moves are yet to be made.
NEXT_NODE, NEXT_EDGE, HEAD, TAIL = range(12, 16)
#: The node whose moves are being made, how many it has, and the index of the next.
CURRENT, MOVES, CURSOR = range(16, 19)
#: The node and the index of the move that led to the state in memory, as in `ORIGIN`; 0 for the start.
ARRIVAL = 19
#: The work so far, in units that depend on no clock.
EFFORT = 20
#: The seats that have won some game; and whether some player has had to move with a card that not all know.
WINNERS, HAS_SECRETS = 21, 22
#: Whether moves of one spelling are being listed, for which there may be no room; and whether they are left out.
LISTING_TWINS, SKIPS_TWINS = 23, 24
#: The first node from which the game cannot end; and the first from which, besides, nobody can get to move.
DEAD_END, STANDSTILL = 25, 26
#: Of a pass over the components: the stretch of the order that it is at, and how far it is with that.
BEGIN, END, PHASE, VISITS = range(27, 31)
#: The mean number of moves, in two halves.
MOVES_HIGH, MOVES_LOW = 31, 32
#: The chance that play never ends; and by seat and the number of sides in first place, that of each result.
ENDLESS, FIRSTS = 33, 34
ROW = limits.SEATS + 1
#: For each of the current node's moves: its number, payload, weight and first twin, and the key that it leads to.
NUMBER, PAYLOAD, WEIGHT, FIRST_TWIN, KEY_AFTER, MOVE_SLOTS = range(6)
LISTED = FIRSTS + ROW * ROW
SHEET_SLOTS = LISTED + MOVE_SLOTS * (limits.COLLECTION + 1)
