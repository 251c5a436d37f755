"""The stated limits, which keep a game's state and the work between two moves bounded."""

FILE_BYTES = 300_000
NESTING = 40  # of blocks in a file, and of brackets or words in a sentence
BRANCHES = 200  # of one `if`, with its `else if`s
SEATS = 16
CELLS = 1_024
PIECES_AND_CARDS = 2_048
KEYED_ZONES = 256  # zones, in a game that has one for each of some things
PAIRS = 10_000  # that variables are kept for, all together
COLLECTION = 10_000  # members of one collection, and moves on offer at once
SENTENCE_PARTS = 50_000  # of a whole game, with every definition written out where it is used
PASSES = 50  # over a game, until the types of its variables have settled
NUMBER = 1_000_000_000  # the largest, either side of zero
SPELT_NUMBER = 999  # the largest number in a move whose rules give it no bound
SPELT_WORDS = 100_000  # different texts of one word of a move
MOVE_NUMBERS = 2**48
PICK_SOME = 14  # members of the collection that `pick some` takes parts of
HANDED_ON = 1_000  # members of a collection that grows as a definition calls itself
TALLY = 32  # rolls that `rolls of` remembers
REMEMBERED_TURNS = 1_000  # that `times-stood` looks back over
MOVES_AHEAD = 100  # that `eventually` makes in a row
UNDONE_CHANGES = 20_000  # of single slots, by the moves that are being tried at one time

WORK = 1_000_000  # units between two moves; the costs follow
LOOP_COST = 100  # one round of `while` or `repeat from`
ACTION_COST = 10
TURN_COST = 1_000
CALL_DEPTH = 100
STACK_WORDS = 4_096
