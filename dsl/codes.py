"""Every diagnostic's code, with what it means."""

ERRORS: dict[str, str] = {
    # Reading
    "missing-file": "A rules file is not there, or cannot be read.",
    "encoding": "The file is not text in an encoding that Patamat can tell.",
    "empty-file": "The file says nothing.",
    "yaml": "The file's indentation, colons or brackets do not fit together.",
    "duplicate-key": "One block has the same key twice.",
    "missing-value": "A key has nothing after it.",
    "version": "The file does not begin with `patamat: 1`, or needs a later Patamat.",
    "unknown-key": "A block has a key that means nothing there.",
    "missing-key": "A block lacks a key that it needs.",
    "wrong-shape": "A list, a block or a single value stands where another of them belongs.",
    "syntax": "A sentence does not follow the grammar.",
    "grouping": "A sentence needs brackets to say what belongs together.",
    "image": "An image that a `look` names is missing, damaged, or outside the folder of its rules file.",
    "waive": "A `waive` does not name one warning and give a reason.",
    # House rules
    "extends-cycle": "Files extend or use each other in a circle.",
    "other-game": "A house rule belongs to another game.",
    "part": "A part is used as a game, or a game as a part.",
    "no-such-part": "A house rule replaces or removes something that the game does not have.",
    "conflict": "Two stacked house rules change the same thing, in ways that do not fit together.",
    # Names and types
    "unknown-name": "A word is neither declared nor built in.",
    "duplicate-name": "One name is declared for two things.",
    "reserved-name": "A keyword or a reserved key is used as a name.",
    "ambiguous-name": "A name fits several things.",
    "name-not-here": "A name exists, but not at the place where it is used.",
    "wrong-call": "A word is used with other prepositions than it takes.",
    "wrong-type": "One sort of value stands where another is needed.",
    "several": "Several values stand where one is needed.",
    "not-fixed": "Something that must be known before play depends on the play.",
    "circular": "A definition or a rule rests on itself.",
    "too-large": "The game passes one of the size limits.",
    "players": "The game has no seats for this number of players.",
    "option": "The game has no such option, or the option cannot have this value.",
    # Playing
    "run-time": "A rule could not be carried out in play.",
    "limit": "The work between two moves passed a limit.",
    "stuck": "Play reached a position in which nobody can ever move.",
    "example": "An example does not hold.",
    "claim": "Something that an example says must always hold does not.",
    "two-effects": "Two legal moves are spelt alike, but do different things.",
}
#: `check --static` finds these.
STATIC_WARNINGS: dict[str, str] = {
    "unused": "Something is declared, and nothing uses it.",
    "unreachable-cell": "No piece can ever get to a cell.",
    "unreachable-goal": "To finish, a piece must get to a place that it never can.",
    "jump-cycle": "Jumps lead round in a circle.",
    "no-ending": "No rule ends the game.",
    "secret-score": "The score rests on something that a player may not see.",
    "dropped-key": "A replacement leaves out a line that the old block had.",
    "dropped-change": "A house rule changes something that one stacked with it removes.",
    "stale-text": "A house rule changes what a text rests on, and gives no new words.",
    "always-same": "A condition, a variable or a die can come out only one way.",
    "no-effect": "A statement, a clause or a key can never do anything.",
    "misread": "Something does other than it seems to say.",
    "not-unicode": "A file is not saved as Unicode, so its letters may be misread.",
    "passed-over": "A file in a checked folder looks like a rules file, but is not named as one.",
    "missing-translation": "A text lacks a language that the rest of its file speaks.",
    "language-code": "A text stands under a code that is not its language's.",
    "needless-waive": "A `waive` silences nothing.",
}
WARNINGS: dict[str, str] = {
    **STATIC_WARNINGS,
    "endless": "Some games do not come to an end.",
    "never-in-play": "A rule, a move or a card came into play in no game and no example.",
    "no-change": "A house rule made no difference in any game or example.",
    "never-wins": "One seat cannot win, or won none of the games.",
}
CODES = ERRORS | WARNINGS
