"""Writes the HTML file: one style sheet, one script and their data, under a policy that lets nothing else run."""

import base64
import hashlib
import json
import re
from pathlib import Path

from patamat.cli.presentation.scene.markup import Content, Markup, joined, tag

HERE = Path(__file__).parent
_GENERATOR = '<meta name="generator" content="Patamat">'
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def script_of(*entries: str) -> str:
    """Joins these files of script/ and all that they import into one module, each after those that it needs."""
    texts: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in texts:
            text = (HERE / "script" / name).read_text(encoding="utf-8")
            for needed in _IMPORT.findall(text):
                add(needed)
            texts[name] = re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)

    for entry in entries:
        add(entry)
    return "\n".join(texts.values())


def document(title: str, body: Content, script: str, data: object, talks_to_server: bool = False) -> str:
    style = "".join(path.read_text(encoding="utf-8") for path in sorted((HERE / "style").glob("*.css")))
    policy = [
        *("default-src 'none'", "base-uri 'none'", "form-action 'none'", "img-src data:"),
        f"script-src {_hash(script)} 'wasm-unsafe-eval'",
        f"style-src {_hash(style)}",
        *["connect-src 'self'"] * talks_to_server,
    ]
    # With no `<` in it, the data cannot close its element.
    inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            _GENERATOR,
            f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(policy)}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            tag("title", title),
            tag("style", Markup(style)),
            f"<body>{joined(body)}",
            tag("script", Markup(inert), type="application/json", id="data"),
            tag("script", Markup(script), type="module"),
            "</body>\n</html>\n",
        ]
    )


def is_page(content: bytes) -> bool:
    return _GENERATOR.encode() in content[:200]


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
