"""`patamat new`, `show`, `why` and `what`."""

import re

import pytest
from support import BOX, cli, game, write

import patamat
from patamat.cli.reports.authoring.listing import listing
from patamat.cli.reports.authoring.names import short_names
from patamat.cli.reports.authoring.starters import new_house_rule
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import Disk
from patamat.interpreter.lint import static_diagnostics
from patamat.interpreter.play import saves

RACE = """
    patamat: 1
    seats: {2: [red, green]}
    board: {track: t1..t9}
    pieces:
      pawn: {plural: pawns, per: player, copies: 2, begins: t1}
    dice:
      die: {faces: 1..6}
    define:
      finish: t9
    turn:
      throw: roll die
      play: choose from moves
      again: repeat from throw if die is 6
    moves:
      advance:
        reads: move <origin>
        pick piece: my pawns
        pick target: walk from origin along track by die
    rules:
      blocked:
        text: "Not onto \\e[31myour own."
        forbid: any of my pawns on target
      capture:
        text: A rival goes back.
        after: advance
        do: send opposing pawns on target to t1
      home:
        after: advance
        do: win if target is finish
    examples:
      in the way:
        given: {red: [t3, t7]}
        play: [roll 4]
        illegal: move t3
    """
HOUSE = """
    patamat: 1
    extends: game.rules
    remove: [again, blocked]
    replace:
      finish: t8
    rules:
      eager:
        prefer: any opposing pawns on target
    """


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, RACE)
    write(tmp_path, HOUSE, "house.rules")
    return tmp_path


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_new_files_run_and_pass_a_strict_check(tmp_path):
    (tmp_path / "ours").mkdir()
    assert cli("new", "Žabí: #závod", cwd=tmp_path).returncode == 0
    assert cli("new", "ours/extra.rules", "--extends", "Žabí: #závod.rules", cwd=tmp_path).returncode == 0
    checked = cli("check", "--strict", ".", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert patamat.load(tmp_path / "ours/extra.rules").players == ["red", "green"]


@pytest.mark.parametrize("name", ["vylet", "kvarteto", "tic-tac-toe", "pig", "clovece-german"])
def test_a_new_house_rule_is_clean_and_each_of_its_suggestions_loads(tmp_path, name):
    path = tmp_path / "ours.rules"
    text = new_house_rule(path, name)
    assert f"\nextends: {name}\n" in text
    assert static_diagnostics(str(path), Disk({path: text})) == []
    head, suggestions = text.split("\n## ", 1)
    rules = merge(str(path), finder=Disk({path: head + "\n## " + re.sub(r"(?m)^# ", "", suggestions)}))
    assert {"add", "replace"} <= {change.kind for change in rules.changes if change.layer is rules.main}
    type_check(rules)


def test_a_new_house_rule_for_a_game_with_no_plain_value(tmp_path):
    base = write(tmp_path, "patamat: 1\nseats: {2: [red, green]}\nturn:\n  only: [win]\n")
    assert "#   only: usual\n" in new_house_rule(tmp_path / "ours.rules", str(base))


def test_a_new_house_rule_does_not_take_a_namesake_for_the_shipped_game(tmp_path):
    write(tmp_path, RACE, "clovece.rules")
    path = write(tmp_path, new_house_rule(tmp_path / "ours.rules", "clovece"), "ours.rules")
    assert "ring" in patamat.load(path)._checked.world.names


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["game"], 1, "there already"),
        (["x", "--extends", "clovce"], 1, "Did you mean `clovece`?"),
        (["missing/x"], 1, "missing/x.rules"),
        ([""], 2, "give the file a name"),
    ],
)
def test_new_refuses_and_changes_nothing(folder, arguments, status, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = cli("new", *arguments, cwd=folder)
    assert (result.returncode, message in result.stderr) == (status, True), result.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_show_marks_changes_and_tells_where_each_line_is_from(folder):
    result = cli("show", "game.rules", "--with", "house.rules", cwd=folder)
    lines = squeezed(result.stdout)
    assert lines[lines.index("game.rules:9 - finish: t9") + 1] == "house.rules:5 ~ finish: t8"
    assert "game.rules:13 - again: removed at house.rules:3" in lines
    assert lines[lines.index("game.rules:20 - blocked: removed at house.rules:3") + 1] == "game.rules:23 capture:"
    assert "house.rules:8 + prefer: any opposing pawns on target" in lines
    assert "game.rules:5 pawn: {plural: pawns, per: player, copies: 2, begins: t1}" in lines
    assert "capture (after of capture, do of capture)" in lines


@pytest.mark.parametrize("name", [*BOX, "clovece-german"])
def test_each_line_that_show_cites_has_what_it_shows(name):
    rules = merge(name)
    files = {layer.name: layer.source.text.splitlines() for layer in rules.layers}
    cited = re.findall(r"(?m)^(\S+)\.rules:(\d+) +[+~-]? +(?:- )?([\w-]+)", "\n".join(listing(rules)))
    assert len(cited) > 20
    assert [row for row in cited if row[2] not in files[row[0]][int(row[1]) - 1]] == []


@pytest.mark.parametrize("name", ["game.rules", "clovece"])
def test_replace_takes_each_name_that_show_prints_and_none_shorter(folder, monkeypatch, name):
    monkeypatch.chdir(folder)
    rules, path = merge(name), folder / "other.rules"
    parts = [part.path for part in rules.parts()]
    names, shown = short_names(part.path for part in rules.parts()), "\n".join(listing(rules))

    def replaced(written):
        try:
            house = merge(str(path), finder=Disk({path: f"patamat: 1\nextends: {name}\nreplace:\n  {written}: x"}))
        except patamat.RulesError:
            return None
        return house.changes[-1].path

    for part in parts[:: 9 if name == "clovece" else 1]:
        assert names[part] in shown.split("Names for")[1]
        assert replaced(names[part]) == part
        assert " of " not in names[part] or replaced(part[-1]) != part


def why(folder, *arguments):
    return cli("why", *arguments, cwd=folder)


@pytest.mark.parametrize(
    "position",
    [
        ["--given", "red: [t3, t5]", "--moves", "roll 2"],
        ["--example", "in the way"],
        ["--moves", "roll 2, move t1, roll 1, move t1, roll 6, move t1, roll 4"],
    ],
)
def test_why_names_the_rule_with_its_line_and_text(folder, position):
    result = why(folder, "game.rules", "move t3", *position)
    assert result.returncode == 0, result.stderr
    assert squeezed(result.stdout)[:4] == [
        "`move t3` is not legal: the rule `blocked` forbids it.",
        "",
        "game.rules:22: any of my pawns on target",
        '"Not onto \ufffd[31myour own."',
    ]


def test_why_tells_why_a_player_had_no_move_at_all(folder):
    lines = why(folder, "game.rules", "move t7", "--example", "in the way").stdout.splitlines()
    assert lines[0] == "`move t7` is not legal: in the move `advance`, `pick target` gives nothing."
    assert lines[-2] == "No other move was legal either, so the game went on."
    assert lines[-1].startswith("Now chance, in the turn of green,")


def test_why_tells_what_each_rule_does(folder):
    result = why(folder, "game.rules", "move t3", "--given", "{red: t3, green: t7}", "--moves", "roll 4")
    assert squeezed(result.stdout)[:7] == [
        "`move t3` is legal for red. When it is played:",
        "",
        "game.rules:15 move advance",
        "sends pawn of red from t3 to t7",
        'game.rules:23 rule capture: "A rival goes back."',
        "sends pawn of green from t7 to t1",
        "game.rules:13 step again",
    ]
    assert "Rules that did nothing: `home`." in result.stdout


def test_why_reads_a_save_with_its_house_rules(folder):
    loaded = patamat.load(folder / "house.rules")
    save = saves.Save(loaded, 1, dict.fromkeys(loaded.players, "human"), ["roll 2", "move t1", "roll 3", "move t1"])
    (folder / "evening").write_text(saves.dumps(save), encoding="utf-8")
    (folder / "house.rules").unlink()
    result = why(folder, "evening", "move t1", "--moves", "roll 1")
    assert "the rule `eager` prefers another move" in result.stdout
    assert "house.rules:8" in result.stdout


def test_why_puts_an_action_under_the_rule_that_calls_it(folder):
    house = "patamat: 1\nextends: game.rules\nactions:\n  rest: miss a turn\nrules:\n  tired: {after: throw, do: rest}"
    lines = squeezed(why(folder, write(folder, house, "rest.rules"), "roll 1").stdout)
    at = lines.index("rest.rules:6 rule tired")
    assert lines[at + 1 : at + 3] == ["begins the action rest (rest.rules:4)", "makes red miss a turn"]


def test_why_shuffles_by_itself():
    assert game("pexeso").start().actor == "chance"
    assert "`flip a1` is legal for p1" in cli("why", "pexeso", "flip a1").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--moves", "roll 2, move t5"], 1, "cannot make move 2 of --moves"),
        (["--given", "red: t99"], 1, "t99"),
        (["--given", "red: [t3"], 1, "--given"),
        (["--example", "in the wax"], 2, "Did you mean `in the way`?"),
        (["--example", "in the way", "--given", "red: t1"], 2, "its own position"),
    ],
)
def test_why_explains_a_position_that_cannot_be_reached(folder, arguments, status, message):
    result = why(folder, "game.rules", "move t1", *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (status, "", True), result.stderr


def test_show_lists_the_changes_alone_under_their_headings(tmp_path):
    write(tmp_path, RACE, "race.rules")
    text = "patamat: 1\nextends: race\nremove: again\nreplace: {faces: 1..4}\ndefine: {middle: t5}"
    lines = cli("show", write(tmp_path, text), "--changes").stdout.splitlines()[3:]
    assert [" ".join(line.split()[1:]) for line in lines if line] == [
        *("dice:", "die:", "- faces: 1..6", "~ faces: 1..4", "define:", "+ middle: t5"),
        *("turn:", "- again: removed at game.rules:3"),
    ]
    assert cli("show", "pig", "--changes").stdout.endswith("No house rule changes these rules.\n")


def test_what_works_out_a_sentence_for_the_player_to_move(tmp_path):
    path, save = write(tmp_path, RACE), tmp_path / "race.json"
    position = ("--given", "green: [t3, t5]", "--moves", "roll 1, move t1")
    assert cli("what", path, "place of my pawns", *position).stdout == "For green, `place of my pawns` gives t3, t5.\n"
    cli("run", path, "--moves", "roll 3, move t1", "--max-moves", 1, "--save", save)
    assert cli("what", save, "no pawns of red on t4").stdout.splitlines() == [
        "For green, `no pawns of red on t4` gives false.",
        "  `pawns of red on t4` gives pawn of red on t4",
        "  `pawns of red` gives pawn of red on t4, pawn of red on t1",
    ]


@pytest.mark.parametrize(("sentence", "says"), [("my pwans", "Did you mean `pawns`?"), ("die + 1", "SENTENCE:1:1")])
def test_what_points_at_a_fault_in_the_sentence(tmp_path, sentence, says):
    done = cli("what", write(tmp_path, RACE), sentence)
    assert (done.returncode, done.stdout, done.stderr.count(says)) == (1, "", 1)
