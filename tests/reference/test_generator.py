"""The games that the tests play must between them say all that the language can."""

from dataclasses import replace
from typing import get_args

import pytest
from reference.generator import SEEDS, generate
from reference.generator.features import FEATURES

from patamat import RulesError
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.model.moves import Line
from patamat.dsl.model.statements import PutOnTurn, Roll, Statement
from patamat.dsl.model.values import Value

#: Only an example's `given` makes one, and no game plays it.
NOT_IN_PLAY = {PutOnTurn}


def nodes_of(checked):
    statements = list(checked.statements())
    moves = [move for menu in checked.menus() for move in menu.moves]
    lines = [line for move in moves for line in move.lines]
    spellings = [each.spelling for each in (*moves, *(each for each in statements if isinstance(each, Roll)))]
    values = [
        *(value for statement in statements for value in statement.operands),
        *(value for line in lines for value in line.values),
        *(each.value for each in (*checked.formulas.values(), *checked.ranking)),
        *(field for spelling in spellings for field in spelling.fields),
    ]
    return [*statements, *lines, *(node for value in values for node in value.descendants())]


@pytest.fixture
def words_built(monkeypatch):
    """The signatures of the built-in words that the checker has made a tree for."""
    built = set()

    def watched(word):
        def build(*arguments):
            built.add(word.signature)
            return word.build(*arguments)

        return replace(word, build=build)

    for table in (NOUNS, VERBS):
        for name, words in table.items():
            monkeypatch.setitem(table, name, [watched(word) for word in words])
    return built


def test_every_kind_of_node_and_every_built_in_word_is_generated(words_built):
    missing = {kind.__name__ for kind in {*get_args(Value), *get_args(Statement), *get_args(Line)} - NOT_IN_PLAY}
    missing |= {word.signature for table in (NOUNS, VERBS) for words in table.values() for word in words}
    missing |= {f"[{name}]" for name, feature in FEATURES.items() if feature.share}
    refused = []
    for seed in SEEDS:
        words_built.clear()
        game = generate(seed)
        try:
            kinds = {type(node).__name__ for node in nodes_of(game.checked())}
        except RulesError:
            refused.append(seed)
            continue
        missing -= kinds | words_built | {f"[{name}]" for name in game.features}
        if not missing:
            break
    assert not missing, "add a form that says it to generator/value_forms.py or generator/statement_forms.py"
    assert len(refused) <= len(SEEDS) // 50


def test_a_seed_gives_one_game_with_the_features_that_are_asked_for():
    assert generate(7) == generate(7) != generate(8)
    for seed in range(20):
        features = generate(seed, having=["twins"], lacking=["cards"]).features
        assert {"twins", "pieces", "board"} <= features
        assert not {"cards", "hidden-cards"} & features
