"""Says what is wrong with a file's YAML, in words that someone who has never programmed can act on."""

import re
from typing import NamedTuple

import yaml

from patamat.dsl.diagnostics import Diagnostic, Source, Span

CURLY_QUOTES = "„“”‚‘’«»"
BULLETS = "–—•·*"
STRAIGHT = 'Curly quotes do not count as quotes here: type straight ones, `"`.'
_KEY = re.compile(r"\s*(?:- +)*[^\s:\"'\[{#][^:#]*:(?: +|$)")
_UNSPACED_KEY = re.compile(r"\s*(?:- +)*[^\W\d][\w <>-]*(:)[^\s/\\]")
_CLOSERS = {"[": "]", "{": "}"}
_LONGEST_CURE = 200
_FOREIGN = {
    r"(?m)^(?:<{7}(?: .*)?|={7}(?=\n(?:.*\n){0,200}?>{7})|>{7}(?: .*)?)$": (
        "A merge has left a conflict here. Keep the lines that you want of the two versions, "
        "and take out those that begin with `<<<<<<<`, `=======` and `>>>>>>>`."
    ),
    r"(?m)^@@ -\d.*": "This is a list of changes to a file (a diff), not the file. Apply it, or copy the file itself.",
    r"(?i)\A\s*<(?:!doctype|html)\b.*": "This is a web page, not a rules file. Save the raw file that the page shows.",
}


class _Line(NamedTuple):
    source: Source
    start: int
    text: str

    @classmethod
    def at(cls, source: Source, index: int) -> "_Line":
        line = Span(source, index).line
        return cls(source, source.line_starts[line - 1], source.line_text(line))

    @property
    def number(self) -> int:
        return Span(self.source, self.start).line

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def words(self) -> Span:
        return self.span(self.indent, len(self.text))

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, self.start + start, self.start + end)

    def above(self) -> "_Line | None":
        """The nearest line that is neither empty nor a comment."""
        line = self
        while line.start:
            line = _Line.at(self.source, line.start - 1)
            if line.text.strip() and not line.text.lstrip().startswith("#"):
                return line
        return None


def slip(span: Span, message: str, fix: str | None = None) -> Diagnostic:
    return Diagnostic("yaml", message, span, fix=fix)


def foreign_lines(source: Source) -> list[Diagnostic]:
    """What another program has left in a file that cannot be read. It speaks for all the file's other faults."""
    found = ((re.search(pattern, source.text), message) for pattern, message in _FOREIGN.items())
    return [slip(Span(source, *match.span()), message) for match, message in found if match][:1]


def quoted(text: str) -> str:
    if text[:1] in CURLY_QUOTES and text[-1:] in CURLY_QUOTES:
        text = text[1:-1]
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def needs_quotes(span: Span, why: str) -> Diagnostic:
    """The span is a whole value, and perhaps a comment after it."""
    written = span.source.text[span.start : span.end].partition(" # ")[0].rstrip()
    span = Span(span.source, span.start, span.start + len(written))
    cure = f": `{quoted(written)}`" if len(written) <= _LONGEST_CURE else "."
    curly = f" {STRAIGHT}" if written[:1] in CURLY_QUOTES else ""
    return slip(span, f"{why}{curly} Put the whole value in double quotes{cure}", quoted(written))


def missing_space(span: Span) -> Diagnostic | None:
    """For `key:value` at the start of the span."""
    match = _UNSPACED_KEY.match(span.source.text, span.start, min(span.end, span.start + _LONGEST_CURE))
    return slip(Span(span.source, *match.span(1)), "A colon needs a space after it.", ": ") if match else None


def explain(error: yaml.YAMLError, source: Source, offset: int) -> Diagnostic:
    """`offset` is where the text that was being read begins in the source."""
    if not isinstance(error, yaml.MarkedYAMLError):
        at = offset + getattr(error, "position", 0)
        code = f"U+{ord(source.text[at]):04X}"
        return slip(Span(source, at, at + 1), f"There is an invisible character here ({code}). Delete it.", "")
    problem, context = error.problem or "", error.context or ""
    at = min(offset + (error.problem_mark.index if error.problem_mark else 0), len(source.text))
    begun = min(offset + error.context_mark.index, len(source.text)) if error.context_mark else at
    line, here = _Line.at(source, at), Span(source, at, at + 1)
    if "'\\t'" in problem:
        return _tab(line)
    if "escape" in problem:
        return slip(here, "Between double quotes, a backslash has to be written twice: `\\\\`.")
    if "quoted scalar" in context:
        return _unclosed_quote(Span(source, begun, begun + 1))
    if opened := _quote_left_open(line, offset):
        return _unclosed_quote(opened)
    if "flow" in context:
        return _brackets(source, begun, at, offset)
    if "could not find expected ':'" in problem:
        return _no_colon(_Line.at(source, begun))
    if "mapping values" in problem:
        return _stray_colon(line, at - line.start)
    if "sequence entries" in problem:
        return slip(
            here, "An item of a list begins on a line of its own. Move the `-` to the next line, and indent it."
        )
    if "another document" in problem:
        return slip(line.words, "`---` begins a second document, and a rules file has just one. Take the line out.")
    if line.text.lstrip().startswith("```"):
        return slip(line.words, "This line only frames the rules on a web page. Take it out.", "")
    if at - line.start <= line.indent and ("block end" in problem or "document start" in problem):
        return _indent(line)
    return _odd_value(line, here)


def _tab(line: _Line) -> Diagnostic:
    others = len(re.findall(r"(?m)^ *\t", line.source.text)) - 1
    more = f" {others} more line{'s have' if others > 1 else ' has'} one too." if others > 0 else ""
    message = f"This line is indented with a tab. Use spaces, two for each level.{more}"
    return slip(line.span(line.indent, line.indent + 1), message)


def _unclosed_quote(quote: Span) -> Diagnostic:
    mark = quote.source.text[quote.start : quote.end]
    curly = f" {STRAIGHT}" if set(quote.source.line_text(quote.line)) & set(CURLY_QUOTES) else ""
    return slip(quote, f"This quote is never closed. End the text with another `{mark}`.{curly}")


def _quote_left_open(line: _Line, offset: int) -> Span | None:
    """An open quote runs on to the next one, and only there does reading go wrong."""
    text = line.source.text
    opened = re.compile(r'(?m)(?:: |- |, |\[)(")[^"\n]*\n(?= *(?:- |[\w -]+:(?: |$)))').search(
        text, offset, line.start + 80
    )
    if (
        opened
        and opened.start() < line.start
        and text.count('"', _Line.at(line.source, opened.start()).start, opened.end()) % 2
    ):
        return Span(line.source, *opened.span(1))
    return None


def _brackets(source: Source, begun: int, at: int, offset: int) -> Diagnostic:
    text = source.text
    if text[begun : begun + 1] not in _CLOSERS:
        begun = max(text.rfind("[", offset, at), text.rfind("{", offset, at), offset)
    line, found = _Line.at(source, begun), text[at : at + 1]
    opener, closer = text[begun : begun + 1], _CLOSERS.get(text[begun : begun + 1], "]")
    if hidden := re.search(rf" (#)[^#]*\{closer}", line.text[begun - line.start :]):
        message = "`#` begins a comment, which hides the rest of this line. Put the value in double quotes."
        return slip(Span(source, begun + hidden.start(1), begun + hidden.end(1)), message)
    here = Span(source, at, at + 1)
    rest = text[begun : text.find("\n", at) % (len(text) + 1)]
    if not found or (
        at > line.start + len(line.text) and rest.count(opener) > rest.count(closer) and _is_level(line, at)
    ):
        return slip(Span(source, begun, begun + 1), f"This `{opener}` is never closed. Add `{closer}` where it ends.")
    if found in "]}" and found != closer:
        return slip(
            here, f"The `{opener}` on line {line.number} has to be closed by `{closer}`, not `{found}`.", closer
        )
    if found == ",":
        return slip(here, "There is nothing before this comma. Take it out.", "")
    inside = f"inside `{opener} {closer}`"
    if found == ":":
        return slip(
            here,
            f"A comma is missing before this key. Or, if the colon is part of a text {inside}, quote that text.",
        )
    if text[:at].rstrip()[-1:] in "\"']}":
        return slip(here, f"A comma is missing before this. Values {inside} have commas between them.")
    return slip(here, f"`{found}` has a meaning of its own {inside}. Put the text that has it in double quotes.")


def _is_level(line: _Line, at: int) -> bool:
    """Whether a later line is no more indented than this one, and so does not go on with it."""
    later = _Line.at(line.source, at)
    return later.indent <= line.indent or not (later.above() or line).text.endswith(",")


def _no_colon(line: _Line) -> Diagnostic:
    first = line.text[line.indent : line.indent + 1]
    if unspaced := missing_space(line.words):
        return unspaced
    if first == "-":
        return slip(line.span(line.indent, line.indent + 1), "The `-` of a list needs a space after it.", "- ")
    if first and first in BULLETS:
        return slip(line.span(line.indent, line.indent + 1), f"An item of a list begins with `-`, not `{first}`.", "-")
    above = line.above()
    if above and above.indent == line.indent and above.text.lstrip().startswith("- "):
        return slip(
            line.words, "Each item of a list begins with `- `. If this continues the line above, indent it more."
        )
    if line.text.lstrip().startswith("//"):
        return slip(line.span(line.indent, line.indent + 2), "A comment begins with `#`.", "#")
    message = "This line needs a colon after its name, as in `name: value`."
    return slip(line.words, f"{message} If it continues the line above, indent it more; a comment begins with `#`.")


def _stray_colon(line: _Line, column: int) -> Diagnostic:
    key, above = _KEY.match(line.text), line.above()
    if key and key.end() <= column:
        why = "This value has a colon in it, which would begin a new key; a key needs a line of its own."
        return needs_quotes(line.span(key.end(), len(line.text)), why)
    if above is None:
        return slip(line.span(column, column + 1), "This colon has no name before it.")
    if not _KEY.match(above.text) and not above.text.lstrip().startswith("- "):
        return _no_colon(above)
    if not _KEY.match(above.text):
        return slip(above.words, "The lines below are indented under this one, so it needs a colon at its end.")
    message = f"This line is indented under line {above.number}, which has its value already. Line the two up"
    return slip(line.words, f"{message}. If it is more of that text, put the whole text in double quotes.")


def _indent(line: _Line) -> Diagnostic:
    """Names the indents that would fit: those of the blocks that are open here."""
    levels: list[_Line] = []
    above = line.above()
    while above and not (levels and levels[-1].indent == 0):
        if not levels or above.indent < levels[-1].indent:
            levels.append(above)
        above = above.above()
    if peer := next((level for level in levels if level.indent == line.indent), None):
        if line.text.lstrip().startswith("-") == peer.text.lstrip().startswith("-"):
            return slip(
                line.words, "This line does not fit under the ones above. Look at its indent and its first sign."
            )
        message = f"This line stands level with line {peer.number}, but only one of them begins with `- `."
        return slip(line.words, f"{message} In a list every item does; among keys, none.")
    nearest = sorted(sorted(levels, key=lambda level: abs(level.indent - line.indent))[:2], key=lambda each: each.start)
    choices = " or ".join(f"{level.indent} like line {level.number}" for level in nearest) or "0"
    spaces = f"{line.indent} space{'' if line.indent == 1 else 's'}"
    return slip(line.words, f"This line is indented by {spaces}, which lines up with nothing above. Make it {choices}.")


def _odd_value(line: _Line, here: Span) -> Diagnostic:
    key = _KEY.match(line.text) or re.match(r"\s*(- +)+", line.text)
    first = line.text[key.end() : key.end() + 1] if key else ""
    if key and first and not first.isalnum():
        why = f"A value that begins with `{first}` is not read as plain text."
        if first in _CLOSERS and line.text.count(_CLOSERS[first]) > line.text.count(first):
            return slip(
                here, f"This `{_CLOSERS[first]}` closes nothing. Take it out, or add the `{first}` that it belongs to."
            )
        return needs_quotes(line.span(key.end(), len(line.text)), why)
    return (
        _no_colon(line) if not key else slip(here, "I cannot read this here. If it is text, put it in double quotes.")
    )
