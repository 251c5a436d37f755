"""Large values and long scripts are cut into functions, which changes nothing in play."""

import random

import pytest
from reference.generator import generate
from support import write

import patamat
from patamat.interpreter.ir.nodes import Mode, instructions
from patamat.interpreter.kernel import play
from patamat.interpreter.lower.unit import Unit

HEAD = "patamat: 1\nseats: 2\nvariables: {n: {begins: 0}}\n"
PLAY = "turn: {play: choose from moves}\n"


def lines(form, numbers):
    return "".join(form.format(i=i, before=i - 1) + "\n" for i in numbers)


def doubling(depth):
    definitions = lines("  q{i}: q{before} + q{before}", range(1, depth + 1))
    return f"{HEAD}{PLAY}moves: {{go: {{do: set n to q{depth}}}}}\ndefine:\n  q0: 1 + count of playing\n{definitions}"


def steps(count):
    return f"{HEAD}moves: {{go: {{do: add 1 to n}}}}\nturn:\n" + lines("  s{i}: choose from moves", range(count))


def forbids(count):
    rules = lines("  r{i}: {{forbid: k is n + {i}}}", range(1, count + 1))
    return f"{HEAD}{PLAY}moves: {{go: {{pick k: 1..{count + 1}, do: set n to k}}}}\nrules:\n{rules}"


def nested(depth):
    definitions = lines("  q{i}: 1 + (1 + (1 + (1 + (1 + (1 + (1 + 1 * q{before}))))))", range(1, depth + 1))
    test = lines("  t{i}: n is 5 or (n is not 6 and (n is 7 or (n is not 8 and not t{before})))", range(1, 13))
    moves = f"moves: {{go: {{if: t12 or n is 35, do: set n to q{depth}}}}}"
    return f"{HEAD}{PLAY}{moves}\ndefine:\n  q0: n\n{definitions}  t0: n is 0\n{test}"


@pytest.mark.parametrize("engine", ["python", "wasm"])
@pytest.mark.parametrize(
    ("text", "result"),
    [(doubling(9), 3 << 9), (steps(300), 1), (forbids(120), 121), (nested(5), 35)],
    ids=["definitions", "steps", "forbids", "nesting"],
)
def test_a_large_game_plays(tmp_path, engine, text, result):
    state = patamat.load(write(tmp_path, text), engine=engine).start()
    (move,) = state.moves()
    state.play(move)
    assert state.view("p1")["variables"]["n"] == result


@pytest.mark.parametrize(("shape", "small", "large"), [(doubling, 8, 10), (steps, 100, 300)])
def test_the_code_grows_no_faster_than_the_file(tmp_path, shape, small, large):
    def size(count):
        program = patamat.load(write(tmp_path, shape(count)))._compiled.program(Mode.TRACE, [play.start])
        return sum(1 for function in program.functions for _ in instructions(function.body))

    assert size(large) / size(small) <= 1.1 * len(shape(large)) / len(shape(small))


def course(checked, seed):
    rng = random.Random(seed)
    try:
        state = patamat.Game(checked, "python").start()
        for _ in range(25):
            if state.over:
                break
            yield state.moves()
            state.play(rng.choice(state.moves()))
        yield state.view(checked.world.things[1].name), state.history(checked.world.things[1].name)
    except patamat.RulesError as error:
        yield str(error)


@pytest.mark.parametrize("seed", range(12))
def test_cutting_a_game_into_many_functions_changes_nothing(monkeypatch, seed):
    checked = generate(seed).checked()
    whole = list(course(checked, seed))
    monkeypatch.setattr(Unit, "large", 4)
    assert list(course(checked, seed)) == whole
