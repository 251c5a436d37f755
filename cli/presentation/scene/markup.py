"""Writes SVG and HTML elements. Whatever is not made here is escaped, so a stranger's text stays text."""

from collections.abc import Iterable
from html import escape

from patamat.cli.presentation.plain_text import NOT_IN_XML, plain


class Markup(str):
    """Text that is safe as it stands."""


Content = str | None | Iterable["Content"]


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return Markup(escape(plain(content).translate(NOT_IN_XML)))
    return Markup("".join(map(joined, content or ())))


def tag(element: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """`stroke_width` is written as `stroke-width`, and `class_` as `class`. None leaves an attribute out."""
    written = ""
    for key, value in attributes.items():
        if value is not None:
            text = joined(value) if isinstance(value, str) else f"{round(value, 2):g}"
            written += f' {key.rstrip("_").replace("_", "-")}="{text}"'
    return Markup(f"<{element}{written}>{joined(content)}</{element}>")
