"""Writes the HTML file: one style sheet, the modules and their data, under a policy that lets nothing else run."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from patamat.cli.presentation.scene.markup import Content, Markup, joined, tag

HERE = Path(__file__).parent
_IMPORT = re.compile(r'"patamat/([\w/]+\.js)";')
_GENERATOR = '<meta name="generator" content="Patamat">'


def modules(entries: Sequence[str]) -> dict[str, str]:
    """These files of script/ and all that they import, as `data:` addresses by name. With none, all the files."""
    folder, addresses = HERE / "script", {}
    wanted = list(entries) or sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.js"))
    for file in wanted:
        source = f"{(folder / file).read_text(encoding='utf-8')}//# sourceURL=patamat/{file}\n"
        wanted += [name for name in dict.fromkeys(_IMPORT.findall(source)) if name not in wanted]
        encoded = base64.b64encode(source.encode()).decode()
        addresses[f"patamat/{file}"] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return addresses


def document(title: str, body: Content, entries: Sequence[str], data: object, talks_to_server: bool = False) -> str:
    """`entries` are the files of script/ that the page runs."""
    style = "".join(path.read_text(encoding="utf-8") for path in sorted((HERE / "style").glob("*.css")))
    # With no `<` in it, the data cannot close its element.
    inert = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    # Only a nonce, not a hash, passes on to what a script imports. No text in the page can hold the digest of them all.
    nonce = _digest(json.dumps([title, joined(body), inert]))
    policy = [
        *("default-src 'none'", "base-uri 'none'", "form-action 'none'", "img-src data:"),
        f"script-src 'nonce-{nonce}' 'wasm-unsafe-eval'",
        f"style-src 'sha256-{_digest(style)}'",
        *["connect-src 'self'"] * talks_to_server,
    ]
    script = "".join(f'import "patamat/{entry}";' for entry in entries)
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
            tag("script", Markup(json.dumps({"imports": modules(entries)})), type="importmap", nonce=nonce),
            tag("script", Markup(script), type="module", nonce=nonce),
            "</body>\n</html>\n",
        ]
    )


def is_page(content: bytes) -> bool:
    return _GENERATOR.encode() in content[:200]


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
