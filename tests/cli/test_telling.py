"""What the players are told: a file's own sentences, and the usual lines."""

import random

import pytest
from support import GAMES, cli, game, write

import patamat
from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.player_names import with_names
from patamat.cli.presentation.narration.typed_moves import spellings_meant
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.dsl.look.look_reader import look_of
from patamat.interpreter.lint.translations import missing_translations
from patamat.interpreter.play.referee import Referee
from patamat.interpreter.play.saves import Save, read

TRACK = """\
patamat: 1
seats: {2: [red, blue]}
board: {path: s1..s6, slide: {s3: s5}}
pieces: {frog: {per: player, begins: s1, title: {cs: žába, en: frog}}}
dice: {die: {faces: 1..6}}
variables: {flies: {per: player, begins: 0}, nothing: {}}
walks:
  hop: {along: if here is s6 or previous is path of here then reverse of path else path}
setup:
  line-up: send frog to s1
turn:
  throw: roll die
  play: choose from moves
  enough: {text: Two meals are enough., do: end game if my flies is 4}
  fed: repeat from line-up if my frog is on s6
actions:
  land at cell: send my frog to cell
moves:
  go: {if: die is not 1, do: land at (hop from place of my frog by die)}
rules:
  slippery: {instead: land, if: any slide of cell, do: land at slide of cell}
  meal: {after: go, if: my frog is on s6, do: add 2 to my flies}
  never: {after: go, if: my flies is 9, do: set nothing to 1}
score: my flies
"""
HANDS = """\
patamat: 1
seats: 2
zones: {deck: {seen-by: nobody}, hand: {per: player, seen-by: owner}}
cards: {card: {begins: deck, reads: c<rank>, every: {rank: 1..4}}}
variables: {note: {per: player, seen-by: owner, begins: 0}, calls: {begins: 0}}
setup: {mix: shuffle deck}
turn:
  draw: deal 1 from deck to my hand
  jot: set my note to 1 if c1 is in my hand
  sum-up: call sum of rank of cards in my hand
  play: choose from moves
actions:
  call amount: add 1 to calls
moves:
  wait: {}
  whisper: {secret: true, do: add 1 to calls}
"""
SHUFFLE = [f"shuffle c{rank}" for rank in range(1, 5)]


def narrator(played, language="en"):
    return Narrator(vocabulary_of(played._checked, language))


def seen(played, moves, seat=None):
    return Referee(Save(played, 1, dict.fromkeys(played.players, "human"), moves)).events(seat)


def told(played, *moves, seat=None, language="en"):
    return [line.text for line in narrator(played, language).tell(seen(played, moves, seat)) if line.kind != "turn"]


@pytest.fixture
def load(tmp_path):
    def load(rules, look="{}", house=None):
        path = write(tmp_path, f"{rules}look: {look}\n", "base.rules")
        return patamat.load(
            write(tmp_path, f"patamat: 1\nextends: base.rules\n{house}\n", "house.rules") if house else path
        )

    return load


def test_the_usual_lines_tell_a_pass_a_leg_a_bounce_a_round_and_the_end(load):
    played = load(TRACK)
    assert told(played, "roll 1") == ["red rolls 1", "red has no move"]
    legs = ["red's frog goes from s1 to s3", "red's frog goes from s3 to s5: slippery"]
    assert told(played, "roll 2", "go")[2:] == legs
    bounce = "red's frog sets out from s5, turns round on s6 and goes back to s5"
    assert told(played, "roll 2", "go", "roll 1", "roll 2", "go")[-1] == bounce
    assert "the round ends: fed (red: 2, blue: 0)" in told(played, "roll 5", "go")
    assert told(played, *["roll 5", "go"] * 2)[-1] == "the game ends: Two meals are enough"


def test_a_sentence_stands_for_its_parts_deeds_or_beside_them(load):
    look = """
  tells:
    go: <me> leaps by <die>.
    before meal: <me> has <my flies>.
    after meal: {stays: true, en: "Now <my flies> [fly|flies]!"}
    never: Never.
    fed: ""
"""
    played = load(TRACK, look)
    lines = ["red rolls 5", "red leaps by 5.", "red has 0.", "red's flies: 2: meal", "Now 2 flies!"]
    assert told(played, "roll 5", "go")[:5] == lines
    staying = [line.text for line in narrator(played).tell(seen(played, ["roll 5", "go"])) if line.stays]
    assert staying == ["Now 2 flies!", "the round ends: fed (red: 2, blue: 0)"]


def test_the_first_case_that_holds_is_told_and_one_that_fails_is_left_out(load):
    played = load(TRACK, "{tells: {go: [{if: die is 3, en: Three.}, {if: die is 4, en: <nothing + 1>}, Other.]}}")
    said = [told(played, f"roll {face}", "go")[1] for face in (3, 4, 5)]
    assert said == ["Three.", "red: go", "Other."]


def test_czech_declines_and_agrees(load):
    look = """
  tells:
    go: <my frog> [šel|šla|šlo|šli] <place of my frog|from> k <others|dative> o <die> [krok|kroky|kroků]
  forms: {cs: {žába: {gender: feminine}}}
"""
    played = load(TRACK, look)
    said = [told(played, f"roll {face}", "go", language="cs")[1] for face in (3, 6)]
    assert said == [f"žába červeného šla z pole s1 k modrému o {steps}" for steps in ("3 kroky", "6 kroků")]
    named = Narrator(with_names(vocabulary_of(played._checked, "cs"), {"red": "Anna"}))
    assert named.name("frog of red") == "žába hráče Anna"


@pytest.mark.parametrize(
    ("tells", "owner", "other"),
    [
        ("after draw: [Got <cards in my hand>, Got one]", ["Got c1"], ["Got one"]),
        ("after draw: [{if: c1 is in my hand, en: Got it}, Got another]", ["Got it"], []),
        ("after draw: Got <count of cards in my hand>", ["Got 1"], ["Got 1"]),
        ("before draw: Got <first of cards in deck>", [], []),
        ("jot: Got a note", ["Got a note"], []),
        ("call: Got <amount>", [], []),
        ("whisper: Got quiet", [], []),
    ],
)
def test_a_sentence_gives_no_secret_away(load, tells, owner, other):
    played = load(HANDS, f"{{tells: {{{tells}}}}}")
    for seat, expected in (("p1", owner), ("p2", other), (None, other)):
        events = seen(played, [*SHUFFLE, "whisper"], seat)
        first_turn = events[: events.index({"event": "turn", "player": "p2"})]
        assert [line.text for line in narrator(played).tell(first_turn) if line.kind == "told"] == expected
        assert sum(event["event"] == "told" for event in first_turn) == len(expected)


def test_a_question_is_for_the_one_who_is_asked(load):
    played = load(HANDS, "{asks: {moves: Keep <cards in my hand>}}")
    assert [narrator(played).question(seen(played, SHUFFLE, seat)) for seat in ("p1", "p2", None)] == [
        "Keep c1",
        None,
        None,
    ]


def test_sentences_change_neither_play_nor_history(load):
    states = [load(TRACK, look).start() for look in ("{}", "{tells: {go: <rolls of die>, after meal: <1 / nothing>}}")]
    rng = random.Random(1)
    while not states[0].over:
        assert states[0].moves() == states[1].moves()
        move = rng.choice(states[0].moves())
        for state in states:
            state.play(move)
    assert states[0].history("red") == states[1].history("red")


@pytest.mark.parametrize(
    ("house", "is_told"),
    [
        ("variables: {more: {}}", True),
        ("replace: {do of go: send my frog to s4}", False),
        ("replace: {land: send my frog to s4}", False),
        ("remove: [never, nothing]", False),
        ("look: {tells: {go: none}}", False),
    ],
)
def test_a_house_rule_drops_the_sentences_that_it_may_make_untrue(load, house, is_told):
    played = load(TRACK, "{tells: {go: Off <nothing>, never: Never}}", house)
    assert ("Off none" in told(played, "roll 3", "go")) is is_told


@pytest.mark.parametrize(
    ("look", "code", "at"),
    [
        ("{tells: {goo: Hop}}", "unknown-name", "goo"),
        ("{tells: {go: <my flys>}}", "unknown-name", "flys"),
        ("{tells: {go: <me|genitiv>}}", "unknown-name", "<me|genitiv>"),
        ("{tells: {go: a < b}}", "syntax", "<"),
        ("{tells: {go: {stay: true, en: Hop}}}", "unknown-key", "stay"),
        ("{asks: {go: Where}}", "unknown-name", "go"),
        ("{offers: {go: by <die>}}", "unknown-name", "die"),
        ("{forms: {cs: {žába: {gender: female}}}}", "wrong-type", "female"),
    ],
)
def test_a_fault_in_the_words_says_where(load, look, code, at):
    with pytest.raises(patamat.RulesError) as error:
        look_of(load(TRACK, look)._checked)
    assert [(each.code, each.span.text) for each in error.value.diagnostics] == [(code, at)]


def test_a_missing_translation_is_noticed(load):
    root = load(TRACK, "{tells: {go: {en: Hop}, meal: Yum}}")._checked.rules.main.root
    assert [(each.code, each.span.text) for each in missing_translations(root)] == [("missing-translation", "go")]


def test_a_miss_is_told_in_quartets():
    played, moves = game("kvarteto"), []
    state = played.start()
    while state.actor == "chance":
        state.play(move := state.moves()[0])
        moves.append(move)
    held = state.view("p3")["zones"]["hand of p3"][0]["card"]
    asked = f"hráč 1 se ptá hráče 2 na kartu {held}."
    assert told(played, *moves, f"ask p2 {held}", seat="p1", language="cs")[-2:] == [asked, "nic z toho není"]
    assert told(played, *moves, f"ask p3 {held}", language="cs")[-1] == "hráč 3 ji má a dává ji hráči 1."


def test_a_move_may_be_typed_as_it_is_shown():
    words = narrator(game("clovece"), "cs")
    assert (words.move("move t12"), words.name("blue1")) == ("táhnout z pole 12", "modrý cíl 1")
    assert "move blue1" in spellings_meant(words, "tahnout modry cil 1")
    answer = cli("why", "clovece", "táhnout z pole 3", "--given", "red: t3", "--moves", "roll 2").stdout
    assert "from t3 to t5" in answer


def test_resuming_keeps_the_language(tmp_path):
    path = tmp_path / "save.json"
    cli("run", GAMES / "classics/tic-tac-toe.rules", "--lang", "cs", "--max-moves", 1, "--save", path)
    assert read(path).lang == "cs"
    assert "Výsledek" in cli("run", "--resume", path).stdout
