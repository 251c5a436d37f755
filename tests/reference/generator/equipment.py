"""Declares what is in the box: seats, the board, pieces, cards, dice and variables."""

_COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
_HEXAGONS = ["north", "east", "south", "west", "north-west", "south-east"]


def declare_equipment(draft):
    _seats(draft)
    for feature, declare in {
        "options": _options,
        "board": _board,
        "between": _between,
        "pieces": _pieces,
        "tiles": _tiles,
        "cards": _cards,
        "words": _words,
    }.items():
        if draft.has(feature):
            declare(draft)
    _variables(draft)
    if draft.has("pairs"):
        _pairs(draft)
    if draft.has("dice"):
        _dice(draft)


def _seats(draft):
    least, most = draft.any_of(*[(2, 2)] * 4, (2, 3), (3, 3), (1, 2), (2, 4), (1, 3))
    if draft.has("teams"):
        least, most = draft.any_of((3, 4), (4, 4))
    draft.player_counts = list(range(least, most + 1))
    draft.players = draft.any_of(*draft.player_counts)
    counts = f"{least}..{most}" if least < most else most
    if draft.chance(0.5):
        draft.seats, draft.root["seats"] = [f"p{number + 1}" for number in range(most)], counts
    else:
        draft.seats = ["red", "blue", "green", "yellow"][:most]
        draft.root["seats"] = {counts: draft.seats}
    draft.learn(" ".join(draft.seats))
    draft.grammar.add("player", draft.seats[0])
    draft.grammar.add("player?", f"{draft.seats[-1]} in players")
    if draft.has("teams"):
        draft.declare("teams", "allies", [draft.seats[0], draft.seats[2]])
        if draft.players == 4 and draft.player_counts == [4] and draft.chance(0.6):
            draft.declare("teams", "rivals", [draft.seats[1], draft.seats[3]])


def _options(draft):
    draft.declare("options", "long", {"default": draft.any_of("true", "false")})
    draft.declare("options", "goal", {"default": 2, "choices": "1..3"})
    choices = {"long": draft.chance(0.5), "goal": draft.any_of(1, 2, 3)}
    draft.options = {name: value for name, value in choices.items() if draft.chance(0.6)}


def _board(draft):
    random = draft.random
    if draft.has("grid"):
        _grid(draft)
    else:
        draft.cells = [f"t{number + 1}" for number in draft.several(4, 8)]
    cells = draft.cells
    if not draft.has("grid") or draft.chance(0.4):
        lap = random.sample(cells, min(len(cells), 6)) if draft.has("grid") else cells
        draft.declare("board", "lap", lap + lap[:1] if draft.chance(0.6) else lap)
    if draft.has("junctions"):
        start, end, other = random.sample(cells, 3)
        draft.declare(
            "board", "forks", [[start, "j1", "j2", end], ["j1", other], draft.any_of([end, start], ["j2", "j1"])]
        )
        draft.cells = [*cells, "j1", "j2"]
    if draft.has("ladders"):
        low, high, head, tail = random.sample(cells, 4)
        draft.declare("board", "ladders", {low: high, head: draft.any_of(tail, low)})
    if draft.has("tracks"):
        draft.declare("board", "track", {seat: random.sample(cells, 4) for seat in draft.seats})
    draft.learn("cells free neighbours reverse walk path distance " + " ".join(draft.cells))
    draft.grammar.add("cell", cells[-1], *random.sample(draft.cells, 3))
    draft.grammar.add("cells", f"({', '.join(random.sample(draft.cells, 3))})")


def _grid(draft):
    sizes = [(3, 23), (9, 8), (5, 13)] if draft.has("large-grid") else [(2, 2), (3, 2), (3, 3), (4, 3), (2, 4), (5, 2)]
    columns, rows = draft.any_of(*sizes)
    draft.cells = [f"{column}{row + 1}" for row in range(rows) for column in "abcdefghi"[:columns]]
    grid = draft.root["grid"] = {"columns": columns, "rows": rows}
    directions = draft.any_of(_COMPASS, _COMPASS, _COMPASS[::2], _HEXAGONS)
    if directions != _COMPASS:
        grid["directions"] = directions
    if draft.chance(0.1):
        grid["outside"] = {"door": "south of b1"}
        draft.cells.append("door")
    draft.learn("grid rows columns column-number row-number directions longest-line " + " ".join(directions))
    draft.grammar.favour(draft.any_of("rows columns", "column-number", "row-number", "longest-line", "north-east"))


def _between(draft):
    is_square = draft.has("grid") and draft.root["grid"].get("directions") != _HEXAGONS
    draft.root["between"] = ["edges", "corners"] if is_square else "edges"
    draft.learn("edge edges" + " corner corners" * is_square)
    draft.grammar.favour("edge edges corner corners")


def _tiles(draft):
    if not draft.has("grid"):
        return
    count = 6 if draft.root["grid"].get("directions") == _HEXAGONS else 4
    sides = draft.any_of(draft.random.choices([0, 1, 2], k=count), [1, 2] * (count // 2))
    tile = {"sides": sides, "begins": draft.cells[0]}
    draft.declare("pieces", "tile", tile, "tile side facing facings")
    draft.grammar.favour("side facing facings")


def _pairs(draft):
    secret = {"seen-by": "owner"} if draft.has("secret-variables") else {}
    draft.declare("variables", "entry", {"per": "player", "in": "0..3", "begins": 1} | secret)
    if draft.has("grid") and not draft.has("large-grid"):
        draft.declare("variables", "gate", {"per": "cell", "on": "directions", "begins": f"it is {draft.cells[1]}"})
    draft.grammar.favour("entry gate")


def _pieces(draft):
    pawn = {"plural": "pawns", "per": "player"}
    pawn |= {"copies": draft.any_of(2, 2, 3)} if draft.has("twins") else {"every": {"size": "1..2"}}
    if draft.has("yards"):
        draft.declare("zones", "yard", {"per": "player"})
    if draft.has("yards") and draft.chance(0.5):
        pawn["begins"] = "my yard"
    elif draft.chance(0.9):
        pawn["begins"] = {seat: draft.random.choices(draft.cells, k=2) for seat in draft.seats}
    if draft.has("spares"):
        pawn["spare"] = 1
    if draft.has("hidden-pieces"):
        pawn["seen-by"] = draft.any_of("owner", "owner", "nobody")
    draft.declare("pieces", "pawn", pawn, "pawn pawns pieces place owner supply send stack put replace deal show hide")
    if not draft.has("twins"):
        draft.learn("size")
    if draft.has("stones"):
        stone = {"plural": "stones", "copies": 4, "begins": draft.random.sample(draft.cells, 2)}
        draft.declare("pieces", "stone", stone, "stone stones")


def _cards(draft):
    hidden = draft.has("hidden-cards")
    draft.declare("zones", "deck", {"seen-by": "nobody"} if hidden else {})
    draft.declare("zones", "hand", {"per": "player"} | ({"seen-by": "owner"} if hidden else {}))
    draft.declare("zones", "pile", {"seen-by": "nobody"} if hidden and draft.chance(0.2) else {})
    if draft.has("keyed-zones"):
        draft.declare("zones", "column", {"per": "0..3"} | ({"seen-by": "nobody"} if hidden else {}))
        draft.declare("zones", "heap", {"per": "player", "in": "0..3"} | ({"seen-by": "owner"} if hidden else {}))
        draft.grammar.favour("column heap")
    plain = {
        "begins": "deck",
        "every": {"height": draft.any_of([1, "ace"], [1, 2, "ace"]), "suit": ["hearts", "spades"]},
        "has": {"worth": "2 * height - 1", "royal": "height is 2"},
    }
    if not hidden or draft.chance(0.3):
        plain["seen-by"] = "everyone"
    draft.declare("cards", "plain", plain, "plain height suit worth royal hearts ace-spades")
    if draft.has("card-copies"):
        draft.declare("cards", "blank", {"copies": 2, "begins": draft.any_of("deck", "deck", "pile")})
    draft.learn("cards known place owner supply send stack deal shuffle show hide")


def _words(draft):
    draft.root["words"] = ["sunny", "stormy", "misty"]
    draft.learn("sunny stormy misty")
    draft.declare("variables", "weather", {"begins": "sunny"})


def _variables(draft):
    def declare(name, share, **keys):
        if draft.chance(share):
            lasts = {"lasts": "turn"} if draft.chance(0.1) else {}
            draft.declare("variables", name, {key.replace("_", "-"): value for key, value in keys.items()} | lasts)

    draft.declare("variables", "clock", {"begins": 0})
    declare("total", 1, begins=draft.any_of(0, 0, 1, 4))
    declare("coins", 0.6, per="player", begins=draft.any_of(2, {seat: 3 - n for n, seat in enumerate(draft.seats)}))
    declare("effort", 0.15, begins=0, lasts="turn")
    declare("memo", 0.6 if draft.has("none") else 0.1, **draft.any_of({}, {"begins": 1}))
    declare("flag", 0.2, begins="false")
    declare("ready", 0.15, per="player", begins=f"it is {draft.seats[0]}")
    declare("chief", 0.15, begins=draft.any_of("none", draft.seats[0]))
    if draft.has("lists"):
        declare("notes", 0.8, holds=8, begins=[3, 1, 3])
        declare("tricks", 0.3, holds=3, per="player", begins=[1])
    if draft.has("secret-variables"):
        declare("code", 0.7, begins=1, seen_by=draft.any_of("owner", "nobody"))
        declare("bid", 1, per="player", begins=0, seen_by=draft.any_of("owner", "owner", "nobody"))
        draft.learn("show hide")
    if draft.has("board"):
        declare("heat", 0.4, per="cell", begins=draft.any_of(0, f"if it is {draft.cells[1]} then 2 else 1"))
        declare("spot", 0.3, begins=draft.cells[0])
        declare("spots", 0.6 * draft.has("lists"), holds=len(draft.cells), begins=draft.cells[1:3])
    if draft.has("pieces") and not draft.has("twins"):
        secret = {"seen_by": "owner"} if draft.has("secret-variables") else {}
        declare("wear", 0.4, per="piece", begins=0, **secret)
        declare("favourite", 0.2)
        draft.grammar.favour("wear")
    if draft.has("cards"):
        declare("trump", 0.2, begins="ace-spades")


def _dice(draft):
    secret = {"secret": "true"} if draft.has("secret-dice") else {}
    scope = draft.scope
    draft.declare("dice", "die", {"faces": draft.any_of("1..3", [1, 2, 2, 3], "0..1")} | secret, "die roll faces rolls")
    if secret:
        draft.learn("show hide")
    if draft.chance(0.3):
        draft.declare("dice", "spinner", {"faces": scope.say("smalls", 1), "reads": "spin <face>"})
    elif draft.has("cards") and draft.chance(0.5):
        draft.declare("dice", "spinner", {"faces": "cards in my hand", "reads": "draw <face>"})
    if draft.has("words"):
        draft.declare("dice", "coin", {"faces": ["sunny", "stormy", "sunny"], "reads": "toss-<face>"})
