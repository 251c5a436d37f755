"""Which of the language's keys can stand where, and what each means."""

from patamat.cli.reports.authoring.names import PartPath
from patamat.dsl.checker.declare.between import BETWEEN
from patamat.dsl.checker.declare.items import CARD_KEYS, PIECE_KEYS
from patamat.dsl.checker.declare.places import GRID_KEYS
from patamat.dsl.checker.declare.seats import OPTION_KEYS
from patamat.dsl.checker.declare.variables import VARIABLE_KEYS
from patamat.dsl.checker.declare.zones import ZONE_KEYS
from patamat.dsl.codes import WARNINGS
from patamat.dsl.examples.example_reader import EXAMPLE_KEYS
from patamat.dsl.look import styles
from patamat.dsl.merge.merger import FILE_KEYS, SECTIONS
from patamat.dsl.model.entities import Audience
from patamat.dsl.parse.outline import DIE_KEYS, HINT_KEYS, MOVE_KEYS, RANKING_KEYS, RULE_KEYS, WALK_KEYS
from patamat.dsl.read.nodes import REMARK_KEYS

#: By the path of the block. `*` is any name.
KEYS: dict[PartPath, tuple[str, ...]] = {
    (): (*FILE_KEYS, *SECTIONS),
    ("options", "*"): OPTION_KEYS,
    ("grid",): GRID_KEYS,
    ("zones", "*"): ZONE_KEYS,
    ("pieces", "*"): PIECE_KEYS,
    ("cards", "*"): CARD_KEYS,
    ("dice", "*"): DIE_KEYS,
    ("variables", "*"): VARIABLE_KEYS,
    ("walks", "*"): WALK_KEYS,
    ("moves", "*"): MOVE_KEYS,
    ("menus", "*", "*"): MOVE_KEYS,
    ("rules", "*"): RULE_KEYS,
    ("ranking",): RANKING_KEYS,
    ("hints",): HINT_KEYS,
    ("examples", "*"): EXAMPLE_KEYS,
    ("look",): styles.LOOK_KEYS,
    **{("look", section, "*"): keys for section, keys in styles.KEYS.items()},
}
#: The fixed words that a key's value can be.
CHOICES: dict[PartPath, tuple[str, ...]] = {
    **{(section, "*", "seen-by"): tuple(map(str, Audience)) for section in ("zones", "pieces", "cards", "variables")},
    **{("look", section, "*", "shape"): shapes for section, shapes in styles.SHAPES.items()},
    **{("look", section, "*", "show"): shows for section, shows in styles.SHOWS.items()},
    ("between",): BETWEEN,
    ("zones", "*", "per"): ("player",),
    ("pieces", "*", "per"): ("player",),
    ("variables", "*", "lasts"): ("game", "turn"),
    ("walks", "*", "gives"): ("end", "path"),
}
#: By the key, or by its section and the key where that differs.
MEANINGS = {
    "patamat": "The version of the language: 1.",
    "extends": "Makes this file a house rule of that game: a shipped game's name, a path, or a list of house rules.",
    "use": "Takes in a part: a file of rules that several games share.",
    "part": "`true` in a file that games `use`, and that is no game itself.",
    "replace": "Names from the game, each with what takes its place. `usual` stands for what was there.",
    "remove": "Names from the game that no longer hold.",
    "examples": "Positions, moves and what you expect of them. `patamat check` runs them.",
    "seats": "How many can play, as `2..4`; or the seats' names for each number of players.",
    "teams": "The seats that win or lose together.",
    "options": "What the players can settle before the game.",
    "words": "Names that stand only for themselves, such as `left` and `right`.",
    "grid": "A rectangle of cells `a1`, `b1` and so on.",
    "board": "The ways, each a row of cells or a table of jumps.",
    "between": "Places between the cells: `edges`, and on a grid of squares `corners`.",
    "zones": "Places off the board: a hand, a deck, a yard.",
    "pieces": "The kinds of piece.",
    "cards": "The kinds of card. Unlike a piece, a card has a back.",
    "dice": "Whatever chance picks a face of.",
    "variables": "What the game keeps in mind, apart from where things lie.",
    "define": "Names of your own, for values and conditions.",
    "walks": "Ways of moving, with conditions on each step.",
    "actions": "Verbs of your own.",
    "setup": "The steps before the first turn.",
    "turn": "The steps of one turn, in order.",
    "next-player": "Whose turn comes after mine.",
    "moves": "What a player can do at `choose from moves`.",
    "menus": "Further sets of moves, each for its own `choose from`.",
    "rules": "What forbids or prefers moves, or reacts to what happens.",
    "score": "A player's score.",
    "ranking": "What places the players when the game ends. Later lines break ties.",
    "hints": "Advice for the bots. It never changes what is legal.",
    "look": "How the game is drawn. It never affects play.",
    "title": "What people call it: one text, or one for each language.",
    "text": "It in plain words, for players: one text, or one for each language.",
    "ruling": "How a point was settled that the printed rules leave open.",
    "waive": "Warnings that are as you meant it.",
    "default": "The option's value, unless the players choose another.",
    "choices": "The values that the option can have.",
    "needs": "When the option may differ from its default.",
    "columns": "How wide the grid is.",
    "rows": "How high the grid is.",
    "directions": "Which cells of the grid are neighbours.",
    "outside": "Further cells beside the grid, such as `south of c1`.",
    "per": "Whose it is: with `player`, each player has their own.",
    **dict.fromkeys(("in", "on"), "With `per`: there is one for each pair, as in `my entry in box`."),
    "seen-by": "Who sees it: `everyone`, its `owner` or `nobody`.",
    "plural": "A second name, for all of them.",
    "copies": "How many there are of each.",
    "spare": "How many more there are of each, which begin in the supply.",
    "sides": "Makes it a tile that turns: what is on each side, clockwise from north.",
    "begins": "Where it lies, or the value that it has, when the game begins.",
    "every": "Attributes and their values. There is one for every combination.",
    "has": "Attributes that all of this kind have.",
    "reads": "How it is spelt: words, and values in `<` and `>`.",
    "faces": "What the die can show. A face that stands twice is twice as likely.",
    "secret": "`true` if only its own player sees it.",
    "holds": "Makes the variable a list, of at most so many values.",
    "lasts": "With `turn`, the variable begins anew in each turn.",
    "along": "The ways that the walk follows.",
    "until": "The walk stops where this holds.",
    "cost": "How much of the walk one step uses up.",
    "gives": "`end` for where the walk ends, or `path` for the cells on its way.",
    "if": "A condition that must hold; or several, each with a name.",
    "do": "What happens: a statement, or a list of them.",
    "pick": "`pick NAME` takes each of these values, `pick some NAME` each part of them, and `pick 3 NAME` each three.",
    "let": "`let NAME` gives this value a name within the move or the definition.",
    "before": "The rule acts just before this move, step, action or rule.",
    "instead": "The rule acts in place of this move, step, action or rule.",
    "after": "The rule acts just after this move, step, action or rule.",
    "forbid": "A move is not legal if this holds.",
    "prefer": "If this holds for any legal move, only those moves stay legal. Or `highest` or `lowest`, with a number.",
    "covers": "The moves or menus that the rule is about. Without it, all of `moves`.",
    "highest": "The more of this, the better the place, or the move.",
    "lowest": "The less of this, the better the place, or the move.",
    "progress": "A number that grows as a player comes nearer to winning.",
    "examples players": "How many play in this example.",
    "examples options": "The options of this example.",
    "examples setup": "The moves of the set-up that matter.",
    "given": "The position to begin from.",
    "play": "The moves to make, chance's included.",
    "always": "What must hold in every position of every game.",
    "then": "What must hold afterwards.",
    "legal": "Moves that must be legal afterwards.",
    "illegal": "Moves that must not be legal afterwards.",
    "only": "All the moves that are legal afterwards.",
    "scores": "The scores afterwards, by seat.",
    "places": "The places in the result, by seat.",
}


def matches(path: PartPath, pattern: PartPath) -> bool:
    return len(path) == len(pattern) and all(wanted in ("*", name) for name, wanted in zip(path, pattern, strict=True))


def keys_at(path: PartPath) -> tuple[str, ...]:
    """Empty where the keys are the author's own names."""
    if path[-1:] == ("waive",):
        return tuple(WARNINGS)
    return next(((*keys, *REMARK_KEYS) for pattern, keys in KEYS.items() if matches(path, pattern)), ())


def choices_at(path: PartPath) -> tuple[str, ...]:
    return next((words for pattern, words in CHOICES.items() if matches(path, pattern)), ())


def meaning(path: PartPath, key: str) -> str | None:
    """Of a key in the block at this path."""
    if path[-1:] == ("waive",):
        return WARNINGS.get(key)
    if key not in keys_at(path) or (path[:1] == ("look",) and key not in REMARK_KEYS):
        return None
    return MEANINGS.get(" ".join([*path[:1], key])) or MEANINGS.get(key)
