"""A fault that play shows is told by its cause."""

import pytest
from support import write

import patamat

AUCTION = """
patamat: 1
seats: 2
variables: {{cash: {{per: player, begins: 1500}}}}
turn: {{play: choose from moves}}
moves:
  bid:
    pick amount: {amounts}
    reads: {reads}
    do: [subtract amount from my cash, add 1 to cash of others, end game]
"""


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_number_is_spelt_up_to_its_own_bound(tmp_path, engine):
    text = AUCTION.format(amounts="1..3000 where it is at most my cash", reads="bid <amount>")
    state = patamat.load(write(tmp_path, text), engine=engine).start()
    assert state.moves() == [f"bid {amount}" for amount in range(1, 1501)]
    state.play("bid 1200")
    assert state.view("p1")["variables"]["cash"] == {"p1": 300, "p2": 1501}


@pytest.mark.parametrize(
    ("amounts", "reads", "cause"),
    [
        ("1..my cash", "bid <amount>", "pick it from a range with steps"),
        ("1..9000", "bid <amount> <amount> <amount> <amount>", "spelt in too many ways"),
    ],
)
def test_a_number_that_cannot_be_spelt(tmp_path, amounts, reads, cause):
    loaded = patamat.load(write(tmp_path, AUCTION.format(amounts=amounts, reads=reads)))
    with pytest.raises(patamat.RulesError, match=cause):
        loaded.start()


@pytest.mark.parametrize(
    ("place", "picked", "reads", "cause"),
    [
        ("yard of p1", "my yard", "enter", "`yard of p1` holds a `pawn of p2` beside its owner's own"),
        ("t1", "t1", "go <origin>", "`t1` holds both a `pawn of p1` and a `pawn of p2`"),
    ],
)
def test_two_effects_of_a_place_that_holds_unlike_pieces(check, place, picked, reads, cause):
    found = check(
        f"""
        patamat: 1
        seats: 2
        board: {{track: t1..t2}}
        zones: {{yard: {{per: player}}}}
        pieces: {{pawn: {{plural: pawns, per: player, begins: {place}}}}}
        turn: {{play: choose from moves}}
        moves:
          go: {{reads: {reads}, pick piece: pawns on {picked}, pick target: t2}}
          stop: {{do: end game}}
        """,
        play=True,
    )
    assert [cause in each.message for each in found if each.code == "two-effects"] == [True]
