"""Parses sentences with Lark, and YAML lists and blocks of them."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.parse.lines import naming_key
from patamat.dsl.parse.sentence_tree import KEYWORDS, PREPOSITIONS, Heading, Sentence, bracketed, check_name, is_number
from patamat.dsl.parse.syntax_errors import explain_syntax
from patamat.dsl.read.nodes import Block, Items, Node, Scalar, as_list, unwrapped
from patamat.dsl.wording import listed

_IN_HEADINGS = (*PREPOSITIONS, "of", "in", "on")
_Parsed = Tree[Token] | Token | None


@cache
def grammar() -> Lark:
    text = Path(__file__).with_name("sentences.lark").read_text(encoding="utf-8")
    starts = ["statement", "head", "heading", "expression"]
    return Lark(text, parser="lalr", lexer="basic", start=starts, propagate_positions=True)


@lru_cache(maxsize=4_096)
def _tree(text: str, start: str) -> Tree[Token]:
    return grammar().parse(text, start)


def _parse(scalar: Scalar, start: str) -> Tree[Token]:
    try:
        return _tree(scalar.text, start)
    except UnexpectedInput as error:
        raise explain_syntax(error, scalar, start) from None


def heading(key: Scalar) -> Heading:
    for word in key.text.split()[:1]:
        check_name(word, key.span_of(0, len(word)))
    for stray in re.finditer(r"(?<=\s)[\w-]+(?=\s+\w)", key.text):
        if stray[0] in KEYWORDS - set(_IN_HEADINGS):
            message = f"`{stray[0]}` cannot stand in a heading. Use {listed(_IN_HEADINGS)}."
            raise fault("syntax", key.span_of(*stray.span()), message)
    name, direct, *rest = _parse(key, "heading").children
    builder = _Builder(key)
    parameters, wholes = dict[str, Sentence](), set[str]()
    for part in filter(None, (direct, *rest)):
        assert isinstance(part, Tree)
        words: list[Token] = list(part.scan_values(lambda _: True))
        preposition = None if part is direct else words.pop(0)
        if (role := "in" if preposition == "on" else str(preposition or "")) in parameters:
            raise fault("syntax", builder.span(preposition), f"`{preposition}` stands twice in this heading.")
        if words[1:] and words[0] != "some":
            message = f"I did not expect `{words[1]}` after `{words[0]}`. Put a preposition between the two names."
            raise fault("syntax", builder.span(words[1]), f"{message} For a whole collection, write `some {words[1]}`.")
        parameters[role] = builder.name(words[-1])
        wholes |= {role} if words[1:] else set()
    return Heading(builder.name(name).text, builder.span(name), parameters, frozenset(wholes))


def _lines(node: Block) -> Sentence:
    """Each line has all those below it as its last part."""
    *above, last = sorted(node, key=lambda line: line.key.text == "is")
    if last.key.text != "is":
        raise fault("missing-key", last.key.span, "This definition needs a last line `is: ...`, for what it gives.")
    result = expression(last.value, node.replaced)
    for line in reversed(above):
        if line.key.text == "if":
            result = Sentence("line", node.span, "if", (expression(line.value), result))
        elif key := naming_key(line.key):
            said = map(expression, filter(None, (line.value, key.sizes)))
            result = Sentence("line", node.span, key.op, (key.name, *said, result))
        else:
            message = f"`{line.key.text}` is not a key of a definition. Use `let NAME`, `pick NAME`, `if` or `is`."
            raise fault("unknown-key", line.key.span, message)
    return result


def expression(node: Node, usual: Node | None = None) -> Sentence:
    """A value: a sentence, a list of values, a table of them, or lines that end in `is`."""
    node = unwrapped(node, "is")
    usual = node.replaced or usual
    if isinstance(node, Items):
        return Sentence("list", node.span, parts=tuple(expression(item, usual) for item in node.items))
    if isinstance(node, Block) and any(line.key.text.partition(" ")[0] in ("is", "let", "if") for line in node):
        return _lines(node)
    if isinstance(node, Block):
        rows = [(expression(entry.key), expression(entry.value)) for entry in node]
        return Sentence("table", node.span, parts=tuple(Sentence("row", row[0].span, parts=row) for row in rows))
    assert isinstance(node, Scalar)
    return _Builder(node, usual).build(_parse(node, "expression"), 0)


def script(node: Node, usual: Node | None = None) -> Sentence:
    """Statements: one, or a list of them, in which `clause:` heads an indented script."""
    node = unwrapped(node, "do")
    usual = node.replaced or usual
    statements: list[Sentence] = []
    follows_if, branches = False, 0
    for item in as_list(node):
        if isinstance(item, Block):
            for entry in item:
                head, body = _head(entry.key), script(entry.value, usual)
                goes_on = head.form in ("otherwise", "otherwise_if")
                branches = branches + 1 if goes_on else 1
                if branches > limits.BRANCHES:
                    message = f"An `if` may have {limits.BRANCHES} branches at most. Use a table under `define`."
                    raise fault("too-large", head.span, message)
                if not goes_on:
                    statements.append(replace(head, parts=(*head.parts, body)))
                elif follows_if:
                    statements[-1] = _with_else(statements[-1], head, body)
                else:
                    raise fault("syntax", head.span, "`else` must come straight after the lines under an `if ...:`.")
                follows_if = head.form in ("only_if", "otherwise_if")
            continue
        follows_if = False
        if isinstance(item, Scalar) and item.text == "usual" and usual:
            statements += script(usual).parts
        elif isinstance(item, Scalar):
            statements.append(_Builder(item, usual_script=usual).build(_parse(item, "statement"), 0))
        else:
            statements += script(item, usual).parts
    return Sentence("script", node.span, parts=tuple(statements))


def _head(key: Scalar) -> Sentence:
    if key.text in ("if", "do"):
        message = f"A script has no key `{key.text}` here. Write `- if CONDITION:`, and indent what is done below it."
        raise fault("syntax", key.span, message)
    return _Builder(key).build(_parse(key, "head"), 0)


def _with_else(branch: Sentence, head: Sentence, body: Sentence) -> Sentence:
    if len(branch.parts) == 3:  # it ends in an `else if`
        body = _with_else(branch.parts[2], head, body)
    elif head.form == "otherwise_if":
        body = Sentence("only_if", head.span, parts=(*head.parts, body))
    return replace(branch, parts=(*branch.parts[:2], body))


class _Builder:
    """Turns Lark's tree into sentences that know their place in the file."""

    def __init__(self, scalar: Scalar, usual: Node | None = None, usual_script: Node | None = None) -> None:
        self.scalar = scalar
        #: What `usual` stands for: as a value, and as a verb.
        self.usual, self.usual_script = usual, usual_script

    def span(self, parsed: _Parsed) -> Span:
        if isinstance(parsed, Token):
            return self.scalar.span_of(parsed.start_pos or 0, parsed.end_pos or 0)
        if parsed is None or parsed.meta.empty:
            return self.scalar.span
        return self.scalar.span_of(parsed.meta.start_pos, parsed.meta.end_pos)

    def name(self, token: _Parsed) -> Sentence:
        """A name that the sentence gives to something."""
        return Sentence("name", self.span(token), check_name(str(token), self.span(token)))

    def build(self, tree: _Parsed, depth: int) -> Sentence:
        assert isinstance(tree, Tree)
        form, span, children = str(tree.data), self.span(tree), list[_Parsed](tree.children)
        if depth > limits.NESTING or len(children) > limits.COLLECTION:
            raise fault("too-large", span, "This sentence is too long. Name parts of it under `define`.")

        def parts(*chosen: _Parsed) -> tuple[Sentence, ...]:
            return tuple(self.build(child, depth + 1) for child in chosen if child is not None)

        match form:
            case "word" if children[0] == "usual" and self.usual:
                return Sentence("group", span, parts=(expression(self.usual),))
            case "word" | "run":
                return Sentence("number" if is_number(str(children[0])) else form, span, str(children[0]))
            case "head":
                return parts(*children)[0]
            case "statement":
                if len(children) > limits.NESTING:
                    raise fault("too-large", span, "This sentence has too many clauses.")
                statement, *clauses = parts(*children)
                for clause in clauses:
                    if statement.form == "let":
                        message = "`let` takes no clause. Write `let ... be if ... then ... else ...`."
                        raise fault("syntax", clause.span, message)
                    statement = replace(clause, parts=(*clause.parts, statement))
                return statement
            case "action" if self.usual_script and [child for child in children if child is not None] == ["usual"]:
                return script(self.usual_script)
            case "action":
                return self.action(children[0], parts(*children[1:-1]), parts(children[-1]), span)
            case "let" | "for_each":
                return Sentence(form, span, parts=(self.name(children[0]), *parts(children[1])))
            case "argument":
                return Sentence(form, span, _text(children[0]), parts(children[1]))
            case "comparison":
                left, being, denied, relation, right = children
                words = " ".join(_text(child) for child in (being, denied, relation) if child)
                return Sentence(form, span, words, parts(left, right))
            case "arithmetic":
                return Sentence(form, span, str(children[1]), parts(children[0], children[2]))
            case "range":
                return _rising(Sentence(form, span, parts=parts(*children)))
            case "signed":
                zero = Sentence("number", span, "0")
                return Sentence("arithmetic", span, str(children[0]), (zero, *parts(children[1])))
            case "where" | "sorted_by":
                member = self.name(children[0]) if children[0] else Sentence("name", span, "it")
                return Sentence(form, span, parts=(member, *parts(children[1])))
            case "narrowed":
                return _narrow(*parts(*children))
        sentence = Sentence(form, span, parts=parts(*children))
        _refuse_swallowed_condition(sentence)
        return sentence

    def action(self, verb: _Parsed, given: tuple[Sentence, ...], tail: tuple[Sentence, ...], span: Span) -> Sentence:
        arguments = [
            part if part.form == "argument" else Sentence("argument", part.span, "", (part,)) for part in given
        ]
        if tail and not arguments:
            raise fault("syntax", tail[0].span, "There is nothing before this for it to narrow down.")
        if tail:
            arguments[-1] = arguments[-1].with_parts(_narrow(arguments[-1].parts[0], tail[0]))
        return Sentence("action", span, parts=(Sentence("verb", self.span(verb), str(verb)), *arguments))


def _text(parsed: _Parsed) -> str:
    words = parsed.scan_values(lambda _: True) if isinstance(parsed, Tree) else [parsed]
    return " ".join(" ".join(map(str, words)).split())


def _rising(numbers: Sentence) -> Sentence:
    low, high = numbers.parts
    if low.form == high.form == "number" and float(low.text) > float(high.text):
        message = f"A range of numbers counts up, so this one is empty. Write `{high.text}..{low.text}`."
        raise fault("syntax", numbers.span, f"{message} For the highest first, add `sorted by -it`.")
    return numbers


def _refuse_swallowed_condition(sentence: Sentence) -> None:
    """In `no A where B and C`, a C that does not speak of `it` reads as a second condition, but `where` takes it."""
    asking = sentence.parts[0] if sentence.form == "denied" else sentence
    if asking.form not in ("some", "nothing") or asking.parts[0].form != "where":
        return
    _, member, condition = asking.parts[0].parts
    # `any A where B and C` means the same either way.
    joiners = ("either",) if sentence.form == "some" else ("either", "both")
    joined = condition
    while member.text == "it" and joined.form in joiners:
        before, last = joined.parts
        if not _speaks_of_it(last):
            one, other = bracketed(sentence, sentence, before), bracketed(sentence, condition, condition)
            message = f"`where` takes all to its right, but `{last.span.text}` says nothing of `it`."
            raise fault("grouping", last.span, f"{message} Write `{one}`, or `{other}`.")
        joined = last


def _speaks_of_it(sentence: Sentence) -> bool:
    has_its_own = sentence.form in ("where", "sorted_by") and sentence.parts[1].text == "it"
    parts = sentence.parts[:1] if has_its_own else sentence.parts
    return sentence.word == "it" or sentence.form == "theirs" or any(map(_speaks_of_it, parts))


def _narrow(source: Sentence, narrowing: Sentence) -> Sentence:
    last = narrowing.parts[-1]
    while last.form in ("either", "both", "denied", "some", "nothing", "comparison"):
        last = last.parts[-1]
    if last.form == "sorted_by":
        message = "Put brackets round what is to be sorted: `(... where ...) sorted by ...`."
        raise fault("grouping", last.span, message)
    return narrowing.with_parts(source, *narrowing.parts)
