"""Reads YAML into nodes, with none of YAML's implicit types: every value stays the text that it is."""

import re

import yaml

from patamat.dsl import limits
from patamat.dsl.diagnostics import Faults, RulesError, Source, Span, fault
from patamat.dsl.nodes import PROSE_KEYS, Block, Entry, Items, Node, Scalar

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z]{2,4})?")


def read(source: Source) -> Block:
    try:
        root = yaml.compose(source.text, Loader=yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise _explain(error, source) from None
    except RecursionError:
        raise fault("too-large", Span(source), "This file's blocks are nested too deeply.") from None
    if root is None or root.value == "":
        raise fault("empty-file", Span(source), "This file is empty. `patamat new` writes one to start from.")
    reader = _Reader(source)
    node = reader.convert(root, 0)
    reader.faults.raise_any()
    if not isinstance(node, Block):
        raise fault("wrong-shape", node.span, "A rules file is made of `key: value` lines, the first `patamat: 1`.")
    return node


def _explain(error: yaml.YAMLError, source: Source) -> RulesError:
    mark = getattr(error, "problem_mark", None)
    index = min(mark.index if mark else getattr(error, "position", 0), len(source.text))
    problem = getattr(error, "problem", None) or "this character cannot stand in a rules file"
    return fault("yaml", Span(source, index, index + 1), f"I cannot read the file's structure here: {problem}.")


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.faults = Faults()
        self.seen: set[int] = set()

    def convert(self, node: yaml.Node, depth: int) -> Node:
        span = Span(self.source, node.start_mark.index, node.end_mark.index)
        if id(node) in self.seen or self.source.text.startswith(("&", "!"), span.start):
            raise fault("yaml", span, "YAML's `&`, `*` and `!` have no meaning here. Name the value under `define`.")
        if depth > limits.NESTING:
            raise fault("too-large", span, f"Blocks may be nested {limits.NESTING} deep at most.")
        self.seen.add(id(node))
        if isinstance(node, yaml.ScalarNode):
            return Scalar(span, node.value)
        if isinstance(node, yaml.SequenceNode):
            return Items(span, [self.convert(item, depth + 1) for item in node.value])
        block = Block(span, [])
        keys: dict[str, Scalar] = {}
        for written_key, written_value in node.value:
            key, value = self.convert(written_key, depth + 1), self.convert(written_value, depth + 1)
            with self.faults.caught():
                if not isinstance(key, Scalar):
                    raise fault("wrong-shape", key.span, "A key is plain text, not a list or a block.")
                if keys.setdefault(key.text, key) is not key:
                    message = f"`{key.text}` is here twice; the first is on line {keys[key.text].span.line}."
                    raise fault("duplicate-key", key.span, message)
                self.check_value(key, value)
                block.entries.append(Entry(key, value))
        return block

    def check_value(self, key: Scalar, value: Node) -> None:
        if isinstance(value, Scalar) and value.span.start == value.span.end:
            rest = self.source.text[key.span.end :].partition("\n")[0].strip()
            if not rest.startswith(":"):
                message = f"A comma inside `{{ }}` has cut `{key.text}` off. Put the whole value in double quotes."
            elif rest[1:].lstrip().startswith("#"):
                message = f"`#` begins a comment, so `{key.text}` has no value. Put the value in double quotes."
            else:
                message = f"`{key.text}` has no value. Write one after the colon, or indent the lines that it holds."
            raise fault("missing-value", key.span, message)
        if key.text in PROSE_KEYS and not isinstance(value, Scalar):
            entries = value.entries if isinstance(value, Block) else None
            if entries is None or not all(
                _LANGUAGE.fullmatch(entry.key.text) and isinstance(entry.value, Scalar) for entry in entries
            ):
                message = f"`{key.text}` is reserved for prose: one text, or one for each language (`cs:`, `en:`)."
                raise fault("reserved-name", key.span, message)
