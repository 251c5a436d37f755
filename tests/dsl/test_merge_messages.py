"""A slip in a house rule is told by its cause, with a cure that works."""

import pytest
from support import write

import patamat
from patamat.dsl.merge.merger import merge


def fault_of(path, *stacked):
    with pytest.raises(patamat.RulesError) as caught:
        merge(str(path), list(map(str, stacked)))
    (fault,) = caught.value.diagnostics
    return fault


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("tries: 5", "To change the game's `tries`, indent it under `replace:`."),
        ("trie: 5", "To change the game's `tries`, name it under `replace:`."),
        ("capture: {after: moves, do: end turn}", "`capture`, indent it under `replace:`."),
        ("no-ones: {forbid: die is 1}", "under `rules:`."),
        ("forbid: die is 1", "under `rules:`."),
        ("coin: {faces: [heads, tails]}", "under `dice:`."),
        ("rule: {}", "Did you mean `rules`?"),
        ("titel: x", "Did you mean `title`?"),
    ],
)
def test_a_key_at_the_top_that_belongs_elsewhere(tmp_path, lines, says):
    assert fault_of(write(tmp_path, f"patamat: 1\nextends: clovece\n{lines}")).message.endswith(says)


@pytest.mark.parametrize(
    ("name", "meant"),
    [("člověče", "clovece"), ("Člověče, nezlob se!", "clovece"), ("clovece nezlob", "clovece"), ("VÝLET", "vylet")],
)
def test_a_game_is_found_without_accents_and_by_its_title(tmp_path, name, meant):
    assert fault_of(write(tmp_path, f"patamat: 1\nextends: {name}")).fix == meant


@pytest.mark.parametrize(
    ("one", "other", "first", "last"),
    [
        ("replace: {goal: 5}", "replace: {goal: 7}", "a", "b"),
        ("remove: goal\ndefine: {goal: 5}", "replace: {goal: 7}", "b", "a"),
    ],
)
def test_the_cure_of_a_clash_works(tmp_path, one, other, first, last):
    texts = {"a": one, "b": other}
    paths = [write(tmp_path, f"patamat: 1\nextends: pig\n{texts[name]}", f"{name}.rules") for name in texts]
    assert f"a copy of `{last}` say `extends: {first}`" in fault_of(*paths).message
    assert merge(str(write(tmp_path, f"patamat: 1\nextends: {first}\n{texts[last]}", "copy.rules")))
