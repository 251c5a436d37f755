"""The page's offline engine must say what the Python referee says, message by message."""

import json
import random
import re
from pathlib import Path

import pytest
from support import BOX, CLASSICS, GAMES, game, thorough_beyond

from patamat.cli.presentation.narration.narrator import Narrator
from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, phrases
from patamat.cli.web.document import HERE as WEB
from patamat.cli.web.document import document
from patamat.cli.web.page import packed_setting
from patamat.interpreter.play.referee import Device, Referee
from patamat.interpreter.play.saves import Save

HERE = Path(__file__).parent
EXCHANGE = (HERE / "exchange.js").read_text(encoding="utf-8").rstrip(";\n")
SECRETS = str(HERE / "secrets.rules")
EXAMPLES = [str(path) for path in sorted(GAMES.glob("examples/*.rules"))]
SEED = 2**53 - 2
MOST_MESSAGES = 120
ANSWERS = {"choose": "move", "roll": "roll", "pass": "ready"}


@pytest.fixture(scope="module")
def bare_page(browser):
    """The modules with no game. The policy would let the test import none of them."""
    page = browser.new_page(bypass_csp=True)
    page.set_content(document("", "", [], None))
    yield page
    page.close()


def some_request(update, rng, may_hint):
    """Mostly the answer to the prompt; but also undos, and requests that are stale, out of place or nonsense."""
    prompt = update["prompt"]
    move = rng.choice(prompt["choices"])["move"] if "choices" in prompt else None
    fitting = {"type": ANSWERS.get(prompt["kind"], "undo"), "version": update["version"], "move": move}
    slips = [{"version": update["version"] - 1}, {"move": "fly"}, {"type": "undo", "sure": True}]
    slips += [{"type": kind} for kind in ("undo", "redo", "log", "roll", "ready", "dance", *["hint"] * may_hint)]
    return fitting | (rng.choice(slips) if rng.random() < 0.2 else {})


def exchange(referee, may_hint):
    device, rng, script = Device(referee, referee.humans), random.Random(1), []
    messages = [update := device.update()]

    def is_nobodys():
        return referee.moves_by_itself and not (referee.chooser or referee.roller)

    while len(messages) < MOST_MESSAGES:
        request = reply = None
        if referee.moves_by_itself:
            is_shuffle = is_nobodys()
            referee.play(referee.automatic_move())
            while is_shuffle and is_nobodys():
                referee.play(referee.automatic_move())
        else:
            reply = device.request(request := some_request(update, rng, may_hint))
        script.append(request)
        messages.append(reply or (update := device.update()))
    return [*script, None], messages


@pytest.mark.parametrize(
    "name", thorough_beyond([*BOX, SECRETS], [*BOX, *CLASSICS, *EXAMPLES, SECRETS], lambda name: Path(name).stem)
)
def test_the_offline_engine_sends_the_referees_messages(bare_page, name):
    played = game(name, players=3 if name in ("domino", "michacka", SECRETS) else None)
    kinds = ["human", "search:20"] if len(played.players) < 3 else ["human", "greedy", "human", "random"]
    kinds[1] = "search:101" if name in ("domino", "kvarteto") else kinds[1]  # from this level on, it infers
    players = {seat: kinds[at % len(kinds)] for at, seat in enumerate(played.players)}
    script, expected = exchange(Referee(Save(played, SEED, players)), may_hint=name in ("tic-tac-toe", SECRETS))

    events = {language: phrases(language)["events"] for language in LANGUAGES}
    given = {"setting": packed_setting(played._checked), "seed": SEED, "players": players, "phrases": events}
    said = json.loads(bare_page.evaluate(EXCHANGE, given | {"script": script}))

    for message, wanted in zip(said["messages"], expected, strict=True):
        assert message == wanted
    menus = [message["prompt"]["choices"] for message in expected if "choices" in message.get("prompt", {})]
    assert list(map(set, said["tappable"])) == [{choice["move"] for choice in menu} for menu in menus]
    seen = [event for message in expected for event in message.get("events", [])]
    for language in LANGUAGES:
        assert said["told"][language] == list(map(list, Narrator(vocabulary_of(played._checked, language)).tell(seen)))


def test_the_screen_and_the_engine_know_nothing_of_each_other():
    for folder, other in (("screen", "engine"), ("engine", "screen")):
        sources = [path.read_text(encoding="utf-8") for path in (WEB / "script" / folder).rglob("*.js")]
        imported = {name for source in sources for name in re.findall(r'"patamat/(\w+)', source)}
        assert folder in imported
        assert not imported & {other, "main"}
