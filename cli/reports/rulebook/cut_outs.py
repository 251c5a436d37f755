"""Sheets to print and cut out: the board, every card, and a counter for every piece."""

from collections.abc import Mapping
from math import cos, radians, sin

from patamat.cli.presentation.phrases.catalogue import say
from patamat.cli.presentation.scene import UNIT, Scene, svg
from patamat.cli.presentation.scene.faces import ink_on
from patamat.cli.presentation.scene.format import Item
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.presentation.scene.picture import OUTLINE, canvas, margin_of, points, words
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.world import World

#: In millimetres: what A4 and Letter both leave for the board, and the side of a tile that it has no room for.
_WIDTH, _HEIGHT, _TILE = 178, 225, 44
_LEAST_TILE, _LEAST_COUNTER = 25, 12
#: Where the pips of each number are, on a square of three by three.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


def image_styles(scene: Scene) -> str:
    """A class for each image, so that the page holds it once however many cards show it."""
    used = {item["image"] for items in (scene["cards"], scene["pieces"]) for item in items.values()}
    images = enumerate(scene["images"].items())
    return "".join(
        f".image-{at} {{ background-image: url({address}); }}\n" for at, (key, address) in images if key in used
    )


def image_class(scene: Scene, key: str | None) -> str | None:
    return f"image image-{list(scene['images']).index(key)}" if key else None


def cut_outs(world: World, scene: Scene, texts: Mapping[str, str]) -> Content:
    """`texts` are what the cards say, by the key that declares them."""
    things, margins = world.things, 2 * margin_of(scene) / UNIT
    cell = min(_WIDTH / (scene["width"] + margins), _HEIGHT / (scene["height"] + margins), _TILE)
    tile, counter = cell if cell >= _LEAST_TILE else _TILE, max(0.8 * cell if scene["cells"] else 0, _LEAST_COUNTER)
    cards = [
        _card(scene, scene["cards"][card.name], texts.get(card.family), things[card.owner].name, bool(world.board.grid))
        for card in map(things.__getitem__, things.of_kind(Kind.CARD))
    ]
    pieces = [
        _counter(scene, scene["pieces"][piece.name], things[piece.owner].name)
        for piece in map(things.__getitem__, things.of_kind(Kind.PIECE))
    ]
    board = tag("div", Markup(svg(scene)), style=f"width: {cell * (scene['width'] + margins):.1f}mm")
    sizes = f"--tile: {tile:.1f}mm; --counter: {counter:.1f}mm"
    return [
        tag("section", tag("h2", say(scene["language"], "rulebook", key)), content, class_="cut-out", style=sizes)
        for key, content in (
            ("cut-board", board if scene["cells"] else None),
            ("cut-cards", cards),
            ("cut-pieces", pieces),
        )
        if content
    ]


def _card(scene: Scene, face: Item, text: str | None, owner: str, is_square: bool) -> Markup:
    seat = scene["seats"].get(owner)
    mark, paint = seat and tag("small", seat["label"]), f"background: {face['colour'] or '#fff'}; color: {face['ink']}"
    if face["image"] and face["sides"]:
        return tag("div", tag("i", class_=image_class(scene, face["image"])), class_="card tile")
    if face["sides"]:
        return tag("div", _tile(scene, face, face["sides"]), class_="card tile")
    if face["halves"] and not face["image"]:
        return tag("div", _domino(face, face["halves"]), class_="card domino", style=paint)
    is_index = not face["image"] and 0 < len(face["caption"] or "") <= 3
    index = tag("b", face["caption"], " ", face["glyph"], class_="index")
    sign = face["glyph"] or (face["caption"] if is_index else None)
    picture = tag("i", None if face["image"] else sign, class_=image_class(scene, face["image"]))
    is_alone = sum(other["family"] == face["family"] for other in scene["cards"].values()) == 1
    said = (
        index
        if is_index
        else [tag("b", face["label"]), tag("p", text) if text and is_alone and not is_square else None]
    )
    return tag("div", picture, said, mark, class_="card square" if is_square else "card", style=paint)


def _counter(scene: Scene, face: Item, owner: str) -> Markup:
    if face["sides"] or face["halves"] or face["shape"] == "card":
        return _card(scene, face, None, owner, is_square=True)
    seat = scene["seats"].get(owner)
    colours = face if face["colour"] or not seat else seat
    sign = face["glyph"] or face["caption"] or (seat and (seat["glyph"] or seat["letter"]))
    picture = tag("i", class_=image_class(scene, face["image"])) if face["image"] else sign
    paint = f"background: {colours['colour'] or '#fff'}; color: {colours['ink']}"
    return tag("div", picture, class_="counter block" if face["shape"] == "block" else "counter", style=paint)


def _domino(face: Item, halves: list[int]) -> Markup:
    def half(number: int, x: int) -> Content:
        if not 0 <= number < len(_PIPS):
            return words(str(number), (x, 50), 60, 80, face["ink"])
        spots = (divmod(int(spot), 3) for spot in _PIPS[number])
        return [tag("circle", cx=x + 26 * (at - 1), cy=24 + 26 * row, r=9, fill=face["ink"]) for row, at in spots]

    middle = tag("path", d="M100 12V88", stroke=face["ink"], stroke_width=3)
    return canvas((0, 0, 200, 100), face["label"], half(halves[0], 50), middle, half(halves[1], 150))


def _tile(scene: Scene, face: Item, sides: list[str]) -> Markup:
    step, parts = 360 / len(sides), list[Content]()

    def point(degrees: float, distance: float) -> tuple[float, float]:
        return distance * cos(radians(degrees)), distance * sin(radians(degrees))

    reach = 50 / cos(radians(step / 2))
    for at, side in enumerate(sides):
        word, angle = scene["words"].get(side), scene["side_angle"] + at * step
        wedge = points((0, 0), point(angle - step / 2, reach), point(angle + step / 2, reach))
        fill = (word and word["tint"]) or "#ffffff"
        sign = (word["glyph"] or word["initial"]) if word else side
        parts += [
            tag("polygon", points=wedge, fill=fill, stroke=OUTLINE, stroke_width=0.5),
            words(sign, point(angle, 33), 20, 30, ink_on(fill)),
        ]
    half = 50 if len(sides) == 4 else reach
    return canvas((-half, -half, 2 * half, 2 * half), face["label"], parts)
