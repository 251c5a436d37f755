"""The grammar stays small, and the author's names come first."""

import re
from collections import defaultdict

import pytest
from support import ROOT, SHIPPED

import patamat
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.checker.vocabulary import Vocabulary
from patamat.dsl.merge.merger import merge
from patamat.dsl.parse.game_tree import WALK_NAMES
from patamat.dsl.parse.outline import outline
from patamat.dsl.parse.parser import grammar
from patamat.dsl.parse.sentence_tree import KEYWORDS
from patamat.dsl.read.nodes import RESERVED_KEYS

GRAMMAR = (ROOT / "dsl" / "parse" / "sentences.lark").read_text(encoding="utf-8")
PARTICLES = {particle for words in VERBS.values() for word in words for particle in word.particles}
IMPLIED = {"origin", "card", "face", *WALK_NAMES}
#: They are part of the grammar only in pairs, such as `at least`, so they are free to be names.
PAIRED = {"least", "most", "more", "less", "than", "one"}
DECLARING = ("define", "walks", "actions", "variables", "zones", "board")
NEEDED = ("add", "choose")  # by the test that hides all the others at once
BUILT_IN = sorted({*NOUNS, *VERBS, *PARTICLES, *IMPLIED, *PAIRED, "player", "cell", "turn", "moves"})


def test_the_grammar_is_small():
    assert len(GRAMMAR.splitlines()) <= 60
    assert len(KEYWORDS | PAIRED) <= 45


def test_the_grammar_has_no_word_but_the_keywords():
    patterns = [terminal.pattern.value for terminal in grammar().terminals]
    words = {word for pattern in patterns for word in re.findall(r"[a-z]{2,}", re.sub(r"\\.", " ", pattern))}
    assert PAIRED <= words <= KEYWORDS | PAIRED


def test_no_built_in_word_is_a_keyword():
    assert not {*NOUNS, *VERBS} & {*KEYWORDS, *RESERVED_KEYS}


#: No shipped game needs these in its rules, but no definition could say them.
EQUALITY = ("differences", "mismatches")


def test_no_built_in_word_serves_just_one_game():
    games = defaultdict(set)
    for name in SHIPPED:
        rules = merge(name)
        said = set().union(*Vocabulary(outline(rules.root), {}).words.values())
        for word in said - {
            part.path[-1] for part in rules.parts() if part.path[0] in DECLARING and len(part.path) == 2
        }:
            games[word].add(rules.main.game.name)
    for page in ("first-game.md", "cookbook.md"):
        snippets = re.findall(r"(?s)```yaml(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"))
        for word in re.findall(r"[\w-]+", "".join(snippets)):
            games[word].add(page)
    for kin in ("lowest highest", "edge edges corner corners", "side facings"):
        games |= dict.fromkeys(kin.split(), set().union(*(games[word] for word in kin.split())))  # forms of one idea
    assert not [word for word in (*NOUNS, *VERBS) if len(games[word]) < (1 if word in EQUALITY else 2)]


@pytest.mark.parametrize("word", sorted({*KEYWORDS, *RESERVED_KEYS}))
def test_a_keyword_is_no_name(word, tmp_path):
    path = tmp_path / "game.rules"
    path.write_text(f"patamat: 1\nseats: 2\nwords: [{word}]\nturn: {{stop: end game}}")
    with pytest.raises(patamat.RulesError, match="reserved-name"):
        patamat.load(path)


def test_a_declared_name_hides_every_built_in_word(play):
    numbers = {word: number for number, word in enumerate(BUILT_IN, 1)}
    definitions = "".join(f"  {word}: {number}\n" for word, number in numbers.items())
    said = [word for word in BUILT_IN if word not in NEEDED]
    actions = "".join(f"  {word}: add {word} to heard\n" for word in said)
    game = f"seats: 2\nvariables: {{heard: {{holds: 200}}}}\ndefine:\n{definitions}actions:\n{actions}"
    state = play(f"{game}turn:\n  say: [{', '.join(said)}]\n  wait: choose from moves\nmoves: {{go: {{}}}}")
    assert state.view("p1")["variables"]["heard"] == [numbers[word] for word in said]


@pytest.mark.parametrize("verb", NEEDED)
def test_an_action_hides_the_verbs_that_the_other_test_needs(play, verb):
    game = f"seats: 2\ndefine: {{{verb}: p2}}\nactions: {{{verb}: win as {verb}}}\nturn: {{only: {verb}}}"
    assert play(game).places == {"p1": 2, "p2": 1}


def test_a_declared_name_hides_an_implied_one_and_leaves_the_defaults_alone(play):
    game = """
        seats: 2
        board: {lane: s1..s9}
        pieces: {pawn: {begins: s2}}
        cards: {bonus: {do: add card to heard}}
        dice: {die: {faces: [1]}, coin: {faces: [1], reads: toss <face>}}
        variables: {heard: {holds: 9}}
        define: {origin: s5, card: 7, face: 8, here: 1, there: 2, previous: 3, step: 4, turn: 5, next: p2}
        walks: {hike: {along: lane, if: here + there + previous + step is 10}}
        actions: {send thing to place: add 0 to heard}
        turn:
          all: [roll die, roll coin, choose from moves, perform bonus, add turn to heard, rank next next, end turn]
        moves:
          move:
            pick piece: pawn
            pick target: hike from origin by 2
    """
    state = play(game, "roll 1", "toss 8", "move s2 s7")
    view = state.view("p1")
    assert (list(view["cells"]), view["variables"]["heard"], state.places["p2"]) == (["s7"], [7, 5], 1)


def test_a_move_may_name_its_own_origin(play):
    game = """
        seats: 2
        board: {lane: s1..s9}
        pieces: {pawn: {begins: s2}}
        turn: {play: choose from moves}
        moves: {move: {let origin: s5, pick piece: pawn, pick target: lane of origin}}
    """
    assert play(game).moves() == ["move s2 s6"]


def test_names_may_be_czech_in_either_normal_form(play):
    game = "seats: 2\nwords: [žolík]\nturn: {tah: choose from moves}\nmoves: {vezmi: {pick věc: z\u030coli\u0301k}}"
    assert play(game).moves() == ["vezmi žolík"]


def test_a_wide_grid_needs_seats_with_names(play):
    game = "grid: {columns: 19, rows: 2}\nturn: {play: choose from moves}\nmoves: {go: {pick cell: grid}}\n"
    with pytest.raises(patamat.RulesError, match="name the seats"):
        play(game + "seats: 2")
    assert "go p1" in play(game + "seats: {2: [black, white]}").moves()
