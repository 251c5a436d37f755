"""Reads a game's scripts, moves and rules from its blocks, and parses their sentences."""

import re
from collections.abc import Callable
from typing import TypeVar

from patamat.dsl.diagnostics import Faults, Origin, fault, unknown
from patamat.dsl.merge.rules import entry_name
from patamat.dsl.parse import parser
from patamat.dsl.parse.game_tree import (
    WALK_ROLES,
    Outline,
    Template,
    Written,
    WrittenDie,
    WrittenLine,
    WrittenMenu,
    WrittenMove,
    WrittenRule,
    WrittenWalk,
)
from patamat.dsl.parse.lines import naming_key
from patamat.dsl.parse.sentence_tree import Heading, Sentence, check_name, name_of
from patamat.dsl.read.nodes import Block, Entry, Node, Scalar, as_block, as_list, as_scalar, unwrapped

T = TypeVar("T")
MOVE_KEYS = ("reads", "if", "do", "secret", "pick", "let")
WALK_KEYS = ("along", "if", "until", "cost", "gives")
RULE_KEYS = ("before", "instead", "after", "if", "do", "forbid", "prefer", "covers")
HINT_KEYS = ("progress",)
DIE_KEYS = ("faces", "reads", "secret")
RANKING_KEYS = ("highest", "lowest")


def section(root: Block, key: str) -> list[Entry]:
    node = root.get(key)
    return list(as_block(node, f"the game's `{key}`")) if node else []


def flag(block: Block, key: str) -> bool:
    return choice(block, key, ("false", "true")) == "true"


def choice(block: Block, key: str, choices: tuple[str, ...]) -> str:
    """One of a few fixed words. The first is the default."""
    node = block.get(key)
    text = as_scalar(node, " or ".join(choices)).text if node else choices[0]
    if node and text not in choices:
        raise unknown("wrong-type", node.span, text, f"`{key}` can be {' or '.join(choices)}, not `{text}`.", choices)
    return text


def template(node: Node) -> Template:
    """The words of a `reads`, each made of fixed texts and `<values>`."""
    scalar = as_scalar(node, "the words of a move, such as `move <origin>`")
    words: list[list[str | Sentence]] = [[]]
    for match in re.finditer(r"<([^<>]*)>|(\s+)|([\w-]+)|.", scalar.text.strip()):
        if match[1] is not None:
            words[-1].append(parser.expression(Scalar(scalar.span_of(*match.span(1)), match[1])))
        elif match[2]:
            words.append([])
        elif match[3]:
            words[-1].append(match[3])
        else:
            message = f"`{match[0]}` cannot stand in `reads`: only words, and values in `<` and `>`."
            raise fault("syntax", scalar.span_of(*match.span()), message)
    if not words[0]:
        raise fault("missing-value", node.span, "`reads` needs at least one word.")
    return tuple(map(tuple, words))


def outline(root: Block) -> Outline:
    reader = _Reader(root)
    reader.read()
    reader.faults.raise_any()
    return reader.outline


class _Reader:
    def __init__(self, root: Block) -> None:
        self.root, self.outline, self.faults = root, Outline(), Faults()

    def read(self) -> None:
        written = self.outline
        self.each("define", written.definitions, lambda entry: _headed("definition", entry, parser.expression))
        self.each("actions", written.actions, lambda entry: _headed("action", entry, parser.script))
        self.each("walks", written.walks, _walk)
        self.each("dice", written.dice, _die)
        self.each("setup", written.setup, _step)
        self.each("turn", written.turn, _step)
        self.each("menus", written.menus, self.menu)
        self.each("rules", written.rules, _rule)
        self.each("cards", written.cards, _card)
        for entry in self.root:
            with self.faults.caught():
                self.read_single(entry)
        if self.root.get("turn") is None and not self.faults.found:
            self.faults.add(
                fault("missing-key", self.root.span, "A game needs a `turn`, such as `play: choose from moves`.")
            )

    def read_single(self, entry: Entry) -> None:
        key = entry.key.text
        if key == "moves":
            if "moves" in self.outline.menus:
                raise fault("duplicate-name", entry.key.span, "`moves` is the main menu; no other can have its name.")
            self.outline.menus[key] = self.menu(entry)
        elif key in ("score", "next-player"):
            self.outline.formulas[key] = _formula(entry)
        elif key == "hints":
            for hint in as_block(entry.value, "hints").allow(HINT_KEYS, "`hints`"):
                self.outline.formulas[hint.key.text] = _formula(hint)
        elif key == "ranking":
            for item in as_list(unwrapped(entry.value, "is")):
                criteria = as_block(item, "`highest: ...` or `lowest: ...`").allow(RANKING_KEYS, "`ranking`")
                for second in list(criteria)[1:]:
                    message = "To break ties, make `ranking` a list: one line for each, beginning with `- `."
                    raise fault("wrong-shape", second.key.span, message)
                self.outline.ranking += map(_formula, criteria)

    def each(self, key: str, found: dict[str, T], read: Callable[[Entry], T | None]) -> None:
        with self.faults.caught():
            for entry in section(self.root, key):
                with self.faults.caught():
                    if entry_name(entry) in found:
                        raise fault("duplicate-name", entry.key.span, f"`{key}` has `{entry_name(entry)}` twice.")
                    if item := read(entry):
                        found[entry_name(entry)] = item

    def menu(self, entry: Entry) -> WrittenMenu:
        moves = []
        for move in as_block(entry.value, "moves"):
            with self.faults.caught():
                moves.append(_move(move))
        return WrittenMenu(_origin("menu", entry), moves)


def _origin(kind: str, entry: Entry) -> Origin:
    return Origin(kind, name_of(entry.key), entry.key.span)


def _formula(entry: Entry) -> Written:
    return Written(Origin("formula", entry.key.text, entry.key.span), parser.expression(entry.value))


def _heading(kind: str, entry: Entry) -> Heading:
    heading = parser.heading(entry.key)
    if kind != "action" and "" in heading.parameters:
        name = heading.parameters[""]
        raise fault("syntax", name.span, f"Put a preposition before `{name.text}`: `{heading.name} of {name.text}`.")
    if kind == "walk" and heading.wholes:
        raise fault("syntax", entry.key.span, "A walk takes its values one at a time, so its heading has no `some`.")
    if kind == "action" and "of" in heading.parameters:
        raise fault("syntax", entry.key.span, "An action takes nothing with `of`. Choose another preposition.")
    return heading


def _headed(kind: str, entry: Entry, parse: Callable[[Node], Sentence]) -> Written:
    heading = _heading(kind, entry)
    return Written(Origin(kind, heading.name, heading.span), parse(entry.value), heading.parameters, heading.wholes)


def _step(entry: Entry) -> Written:
    words = entry.key.text.split() or [""]
    name = words[0] if len(words) == 3 and words[1] in ("before", "after") else entry.key.text
    return Written(Origin("step", check_name(name, entry.key.span), entry.key.span), parser.script(entry.value))


def _card(entry: Entry) -> Written | None:
    effect = as_block(entry.value, "a card").get("do")
    return Written(_origin("card", entry), parser.script(effect)) if effect else None


def _conditions(block: Block, key: str) -> list[WrittenLine]:
    """One condition, or several by name."""
    entry = block.entry(key)
    if entry is None:
        return []
    value = unwrapped(entry.value, "is")
    named = [Entry(entry.key, value)] if not isinstance(value, Block) else list(value)
    return [
        WrittenLine("if", Origin("condition", each.key.text, each.key.span), parser.expression(each.value))
        for each in named
    ]


def _move(entry: Entry) -> WrittenMove:
    block, lines = as_block(entry.value, "a move (`{}` if it has nothing to say)"), []
    for line in block:
        *op, name = line.key.text.split() or [""]
        if key := naming_key(line.key):
            origin = Origin("line", line.key.text, line.key.span)
            sizes = parser.expression(key.sizes) if key.sizes else None
            lines.append(WrittenLine(key.op, origin, parser.expression(line.value), key.name, sizes))
        elif op or name not in MOVE_KEYS[:4]:
            word = (op or [name])[0]
            message = f"`{line.key.text}` is not a key of a move."
            keys = "Use `pick NAME`, `pick some NAME`, `pick 3 NAME`, `let NAME`, `if`, `do`, `reads` or `secret`."
            raise unknown("unknown-key", line.key.span_of(0, len(word)), word, message, MOVE_KEYS, keys)
    reads, do = block.get("reads"), block.get("do")
    return WrittenMove(
        _origin("move", entry),
        lines + _conditions(block, "if"),
        template(reads) if reads else None,
        parser.script(do) if do else None,
        flag(block, "secret"),
    )


def _walk(entry: Entry) -> WrittenWalk:
    heading, block = _heading("walk", entry), as_block(entry.value, "a walk").allow(WALK_KEYS, "a walk")
    for taken in (role for role in WALK_ROLES if role in heading.parameters):
        raise fault(
            "syntax", entry.key.span, f"Every walk takes `{taken}` already. Use `of`, `with`, `at` or `through`."
        )
    along, cost = block.get("along"), block.get("cost")
    return WrittenWalk(
        Origin("walk", heading.name, heading.span),
        heading.parameters,
        parser.expression(along) if along else None,
        _conditions(block, "if"),
        _conditions(block, "until"),
        parser.expression(cost) if cost else None,
        choice(block, "gives", ("end", "path")) == "path",
    )


def _die(entry: Entry) -> WrittenDie:
    block = as_block(entry.value, "a die").allow(DIE_KEYS, "a die")
    reads, faces = block.get("reads"), parser.expression(block.need("faces", entry.key))
    if faces.form == "number":
        message = f"This die would always show {faces.text}. Write `1..{faces.text}`, or `[{faces.text}]` if it should."
        raise fault("wrong-shape", faces.span, message)
    return WrittenDie(_origin("die", entry), faces, template(reads) if reads else None, flag(block, "secret"))


def _rule(entry: Entry) -> WrittenRule:
    block = as_block(entry.value, "a rule").allow(RULE_KEYS, "a rule")
    kinds = [line for line in block if line.key.text in ("before", "instead", "after", "forbid", "prefer")]
    if len(kinds) != 1:
        message = "A rule has just one of `forbid`, `prefer`, `before`, `instead` and `after`."
        raise fault("wrong-shape" if kinds else "missing-key", (kinds[1] if kinds else entry).key.span, message)
    op = kinds[0].key.text
    if op in ("forbid", "prefer"):
        block.allow((op, "if", "covers"), f"a `{op}` rule")
        subjects, body = block.get("covers") or Scalar(entry.key.span, "moves"), parser.expression(kinds[0].value)
    else:
        block.allow((op, "if", "do"), f"an `{op}` rule")
        subjects, body = kinds[0].value, parser.script(block.need("do", entry.key))
    names = [as_scalar(subject, "the name of a move, a step, an action or a rule") for subject in as_list(subjects)]
    return WrittenRule(_origin("rule", entry), op, names, _conditions(block, "if"), body)
