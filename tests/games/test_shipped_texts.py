"""The games of the box, the classics and the house rules speak Czech and English."""

import pytest
from support import BOX, CLASSICS, GAMES

from patamat.dsl.merge.merger import merge
from patamat.dsl.parse.outline import section
from patamat.dsl.read.nodes import PROSE_KEYS, Block, prose

NAMES = [*BOX, *CLASSICS, *(path.stem for path in sorted(GAMES.glob("variants/*.rules")))]


@pytest.mark.parametrize("name", NAMES)
def test_all_that_a_player_meets_is_told_in_both_languages(name):
    rules = merge(name)
    menus = [entry for menu in section(rules.root, "menus") for entry in menu.value]
    met = {
        entry.key.text: entry.value for entry in [*section(rules.root, "moves"), *section(rules.root, "rules"), *menus]
    }
    for key, node in {name: rules.main.root, **met}.items():
        assert prose(node, "title"), key
        assert prose(node, "text") or prose(node, "ruling"), key
    for block in [rules.main.root, *(part.entry.value for part in rules.parts())]:
        for entry in block.entries if isinstance(block, Block) else ():
            if entry.key.text in PROSE_KEYS:
                assert [language.key.text for language in entry.value.entries] == ["cs", "en"], entry.key.span


def test_the_drinking_game_says_first_whom_it_is_for():
    first = prose(merge("napij-se").root, "text").split(". ")[0]
    assert "for adults" in first
    assert "any drink will do" in first
