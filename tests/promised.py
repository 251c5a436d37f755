"""The words and names that rules files rest on, as they are now."""

from support import SHIPPED

from patamat.dsl import limits
from patamat.dsl.checker.declare import items, places, seats, variables, zones
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.codes import CODES
from patamat.dsl.examples.example_reader import EXAMPLE_KEYS
from patamat.dsl.look import styles
from patamat.dsl.look.colours import COLOURS
from patamat.dsl.merge.merger import FILE_KEYS, SECTIONS, merge
from patamat.dsl.parse import outline
from patamat.dsl.parse.sentence_tree import KEYWORDS
from patamat.dsl.read.nodes import RESERVED_KEYS

WORDS = [word for table in (NOUNS, VERBS) for words in table.values() for word in words]
BLOCK_KEYS = {
    name: keys
    for module in (outline, items, places, seats, variables, zones)
    for name, keys in vars(module).items()
    if name.endswith("_KEYS")
}
RESERVED = sorted({*KEYWORDS, *RESERVED_KEYS})
LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}


def language():
    """Each of these lists may grow."""
    return {
        "words": [word.signature for word in WORDS],
        "top-level keys": [*SECTIONS, *FILE_KEYS],
        "codes": list(CODES),
        "colours": list(COLOURS),
        "EXAMPLE_KEYS": EXAMPLE_KEYS,
        **BLOCK_KEYS,
        **{f"look of {part}": keys for part, keys in styles.KEYS.items()},
    }


def shipped_names():
    """What a house rule can name in each shipped file."""
    names = {}
    for name in SHIPPED:
        rules = merge(name)
        paths = [change.path for change in rules.changes if change.layer is rules.main] if rules.main.base else None
        names[name] = ["/".join(path) for path in paths or [part.path for part in rules.parts()]]
    return names
