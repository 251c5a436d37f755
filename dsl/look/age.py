"""`age` under `look`: from what age a game is meant to be played, as on the side of a box."""

import re

from patamat.dsl.diagnostics import fault
from patamat.dsl.look.styles import is_none
from patamat.dsl.merge.rules import Rules
from patamat.dsl.read.nodes import Block, Node, as_scalar

ADULT_AGE = 18


def read_age(node: Node) -> int:
    if is_none(node):
        return 0
    if not re.fullmatch("[0-9]{1,2}", text := as_scalar(node, "an age in years").text):
        raise fault("wrong-type", node.span, "I expected an age in years, such as `age: 8`.")
    return int(text)


def least_age(rules: Rules) -> int:
    """The last file that gives one decides. With none, it is 0."""
    looks = (layer.root.get("look") for layer in reversed(rules.layers))
    return next((read_age(age) for look in looks if isinstance(look, Block) and (age := look.get("age"))), 0)
