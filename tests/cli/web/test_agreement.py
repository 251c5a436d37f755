"""The page reads the module's memory with its own script. What it reads must be what Python reads."""

import json
import random
from pathlib import Path

import pytest
from support import BOX, CLASSICS, GAMES, game

from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.web.document import script_of
from patamat.cli.web.page import packed_setting
from patamat.interpreter.play import history, saves, views
from patamat.interpreter.play.game import chance_move

HERE = Path(__file__).parent
SECRETS = str(HERE / "secrets.rules")
EXAMPLES = [str(path) for path in sorted(GAMES.glob("examples/*.rules"))]
SEED = 2**53 - 2
MOST_MOVES = 250


def in_the_page(page, body, **given):
    readers = script_of("match.js", "steps.js", "choice.js", "bots.js", "narration.js")
    return json.loads(page.evaluate(f"async ({{{', '.join(given)}}}) => {{\n{readers}\n{body}\n}}", given))


def as_read(state, seat, automatic):
    view = views.view(state._layout, state._position.slots, seat)
    view["values"] = view.pop("dice") | view.pop("variables")
    return {
        "moves": state.moves(),
        "tappable": None if state.actor in (None, "chance") else sorted(state.moves()),
        "scores": state.scores and list(state.scores.values()),
        "view": view,
        "automatic": automatic,
    }


@pytest.mark.parametrize("name", [*BOX, *CLASSICS, *EXAMPLES, SECRETS], ids=lambda name: Path(name).stem)
def test_moves_dice_bots_views_and_words_are_those_of_python(page, name):
    played = game(name, players=3 if name in ("domino", "michacka", SECRETS) else None)
    state, chooser, script, expected = played.start(), random.Random(1), [], []
    while not script or script[-1]["move"]:
        seat = len(script) % (len(played.players) + 1)
        bot = ("search:20", "greedy")[len(script) % 2] if len(script) % 7 == 0 else None
        if state.over or state.actor == "chance":
            automatic = None if state.over else chance_move(state, SEED)
        else:
            automatic = bot and saves.player_for(bot, SEED).choose(state)
        expected.append(as_read(state, seat, automatic))
        move = None if state.over or len(script) == MOST_MOVES else automatic or chooser.choice(state.moves())
        script.append({"move": move, "seat": seat, "bot": bot})
        if move:
            state.play(move)

    body = (HERE / "read_games.js").read_text(encoding="utf-8")
    read = in_the_page(page, body, setting=packed_setting(played._checked), seed=SEED, script=script)

    for position, wanted in zip(read["positions"], expected, strict=True):
        assert position == wanted
    traces = [step.trace for step in state._past.from_the_start()]
    for seat, events in enumerate(read["histories"]):
        assert events == [event for trace in traces for event in history.events(played._compiled, trace, seat)]
    for language in LANGUAGES:
        lines = Narrator(vocabulary_of(played._checked, language)).tell(state.history(played.players[0]))
        assert read["told"][language] == [list(line) for line in lines]


def test_a_marked_target_gives_no_hidden_card_away(page):
    body = """
        const machine = await loadMachine(setting);
        return JSON.stringify([...Array(12).keys()].map((seed) => {
          const match = new Match(machine, seed);
          while (!match.actor) match.play(match.chanceMove());
          const marked = () => journeysOf(match).get("trust")?.to ?? null;
          const blind = marked();
          for (const move of ["peek", "bet 1"]) match.play(move);
          const knowing = marked();
          match.play("trust");
          return [blind, knowing, eventsOf(machine.tables, match.past.at(-1).trace, 1).find((event) => event.to).to];
        }));
    """
    rows = in_the_page(page, body, setting=packed_setting(game(SECRETS)._checked))
    assert {real for _, _, real in rows} == {"a3", "c1"}
    assert [(blind, knowing) for blind, knowing, _ in rows] == [(None, real) for _, _, real in rows]
