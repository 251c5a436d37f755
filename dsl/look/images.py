"""The image files that a `look` names. Each is read once, and only a small, upright copy of its pixels goes on."""

import base64
import os
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from patamat.dsl.diagnostics import RulesError, fault, unknown
from patamat.dsl.look.styles import is_none
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Rules
from patamat.dsl.read.nodes import Block, Node, Scalar

MOST_IMAGES = 300  # that one rules file names
MOST_BYTES, MOST_PIXELS = 30_000_000, 64_000_000
ITEM_SIDE, BOARD_SIDE = 600, 2_000  # of the copy that is kept, in pixels
MOST_KEPT_BYTES = 12_000_000  # of all the copies of one rules file
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
_ADDRESS = "data:image/webp;base64,"


class Image(NamedTuple):
    #: In WebP.
    data: bytes

    @property
    def address(self) -> str:
        return _ADDRESS + base64.b64encode(self.data).decode()

    @property
    def size(self) -> tuple[int, int]:
        import PIL.Image

        return PIL.Image.open(BytesIO(self.data), formats=["WEBP"]).size


def image_key(rules: Rules, layer: Layer, name: str) -> str:
    return f"{rules.layers.index(layer)}/{name}"


def image_of(layer: Layer, name: Scalar) -> Image | None:
    """None if the rules came from a save that does not hold the image. A save never leads to the disk."""
    source = layer.source
    if name.text not in source.images and source.folder:
        if len(source.images) >= MOST_IMAGES:
            raise fault("too-large", name.span, f"A rules file may name {MOST_IMAGES} images at most.")
        look = layer.root.get("look")
        board = look.get("image") if isinstance(look, Block) else None
        is_board = isinstance(board, Scalar) and board.text == name.text
        data = _shrunk(_located(source.folder, name), name, BOARD_SIDE if is_board else ITEM_SIDE)
        if sum(map(len, source.images.values())) + len(data) > MOST_KEPT_BYTES:
            message = f"Even when made smaller, this file's images pass {MOST_KEPT_BYTES:,} bytes here."
            raise fault("too-large", name.span, message)
        source.images[name.text] = data
    return Image(source.images[name.text]) if name.text in source.images else None


def addresses_of(rules: Rules) -> dict[str, str]:
    """All the game's images, as `data:` addresses by their keys. One with a fault is left out, for `check` to tell."""
    found = {}
    for layer in rules.layers:
        for name in _names(layer.root.get("look")):
            with suppress(RulesError):
                if image := image_of(layer, name):
                    found[image_key(rules, layer, name.text)] = image.address
    return found


def files_named(root: Block) -> list[Path]:
    """Where the images of one rules file are looked for, so that they can be watched for changes."""
    folder = root.span.source.folder
    return [folder / name.text for name in _names(root.get("look"))] if folder else []


def from_address(address: object) -> bytes:
    """The image that a save holds. Anything that `image_of` could not have made is a `ValueError`."""
    import PIL.Image

    if not isinstance(address, str) or not address.startswith(_ADDRESS):
        raise ValueError
    data = base64.b64decode(address.removeprefix(_ADDRESS), validate=True)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = PIL.Image.open(BytesIO(data), formats=["WEBP"])
        if max(image.size) > BOARD_SIDE:
            raise ValueError
    except (OSError, PIL.Image.DecompressionBombError):
        raise ValueError from None
    return data


def _names(node: Node | None) -> Iterator[Scalar]:
    for entry in node if isinstance(node, Block) else ():
        if entry.key.text == "image" and isinstance(entry.value, Scalar) and not is_none(entry.value):
            yield entry.value
        yield from _names(entry.value)


def _located(folder: Path, name: Scalar) -> Path:
    """Images go into pages and saves, so a stranger's file must not be able to point at any that it likes."""
    # A file may have been written on Windows, or have got its name on a Mac, which keeps accents apart.
    typed = name.text.replace("\\", "/")
    try:
        for form in (typed, unicodedata.normalize("NFD", typed)):
            path = Path(os.path.realpath(folder / form))
            if not path.is_relative_to(folder):
                message = f"`{name.text}` leads out of the folder of this file. Put the image there, or below it."
                raise fault("image", name.span, message)
            if path.is_file():
                if path.stat().st_size > MOST_BYTES:
                    raise fault("too-large", name.span, f"An image may have {MOST_BYTES:,} bytes at most.")
                return path
        beside = [each.relative_to(folder).as_posix() for each in path.parent.glob("*.*") if path != folder]
    except (OSError, ValueError) as error:
        raise _unreadable(name, error) from None
    message = f"There is no image `{name.text}` beside this file."
    raise unknown("image", name.span, name.text, message, beside, "Give the file's name with its ending.")


def _shrunk(path: Path, name: Scalar, side: int) -> bytes:
    import PIL.Image
    import PIL.ImageOps

    too_large = fault("too-large", name.span, f"An image may have {MOST_PIXELS:,} pixels at most.")
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft(None, (side, side))
            upright = PIL.ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except PIL.UnidentifiedImageError:
        message = f"`{name.text}` is damaged, or is no image that I can read. Save it as JPEG, PNG, GIF or WebP."
        raise fault("image", name.span, message) from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's decoders raise all three
        raise _unreadable(name, error) from None
    upright.thumbnail((side, side))
    upright.info = {}
    upright.save(written := BytesIO(), "WEBP", quality=85)
    return written.getvalue()


def _unreadable(name: Scalar, error: Exception) -> RulesError:
    return fault("image", name.span, f"I cannot read `{name.text}`: {getattr(error, 'strerror', None) or error}.")
