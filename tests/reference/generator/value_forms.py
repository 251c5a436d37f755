"""Every form of a value, by the type that it gives. `forms` explains the notation. A new built-in word goes here."""

#: The words that every game knows. `equipment` and `play` add the others as they declare them.
PLAIN_WORDS = """
    along and any are as at be by called each else except false for from if in is it let me my no none not of on or
    sorted their then through to true unless where while with one least most more less than
    players others team opposing playing player-on-turn turn-number
    count sum first last highest lowest different remainder position next set add subtract remove
    member differences mismatches
"""

COLLECTIONS = {
    "X": "if {truth} then {X} else {X}",
    "X?": """
        first of {Xs}
        last of {Xs}
        first of ({Xs} where {X-test it})
        last of ({Xs} sorted by {X-key it})
        next from {X?} in {Xs}
        member at {stride} in {Xs}
        {X} where {X-test it}
        {X?} except {Xs}
        if {truth} then {X?} else {X?}
        [none] none
        [none] if {truth} then {X} else none
    """,
    "Xs": """
        ({Xs}, {Xs})
        ({X?}, {X}, {X?})
        {Xs} except {Xs}
        {Xs} in {Xs}
        {Xs} where {X-test it}
        {Xs} where {X-test it}
        {Xs} called @ where {X-test @}
        {Xs} sorted by {X-key it}
        {Xs} called @ sorted by {X-key @}
        {Xs} sorted by ({X-test it}, {X-key it})
        differences from {Xs} to {Xs}
        different of {Xs}
        if {truth} then {Xs} else {Xs}
    """,
    "X-test": """
        $ is {X?}
        $ is not {X}
        $ is one of {Xs}
        $ is not in {Xs}
        {X-test $} and {X-test $}
        {X-test $} or {X-test $}
        not {X-test $}
        {truth} and {X-test $}
        {X-test $} or {truth}
    """,
    "X-key": """
        position of $ in ({Xs}, $)
        if {X-test $} then {number} else {number}
        [faults] position of $ in {Xs}
    """,
    "number": "count of {Xs}",
    "number?": "position of {X?} in {Xs}",
    "truth": """
        {X-test}
        {X-test}
        {X-test}
        any {Xs}
        any of {Xs} where {X-test it}
        no {Xs}
        no mismatches from {Xs} to {Xs}
        none of {Xs} where {X-test it}
        {Xs} are one of {Xs}
        {Xs} are {X?}
        {X?} is none
        {Xs} is not none
    """,
    "yes-or-no": """
        true
        false
    """,
}

NUMBERS = {
    # From 0 to 6 or so: safe to count up to, to walk, and to spell.
    "small": """
        0
        1
        2
        3
        die
        goal
        count of players
        remainder of {number} by 4
        if {truth} then {small} else {small}
        [faults] {number?}
    """,
    # How far to walk, which may be backwards or none.
    "stride": """
        1
        2
        {small}
        {small}
        {number?} in (-2..4)
    """,
    "divisor": """
        2
        3
        -2
        {small} + 1
        [faults] {number}
    """,
    "number": """
        1
        2
        5
        -1
        total
        clock
        die
        goal
        effort
        code
        coins of {player}
        my coins
        my bid
        my turn-number
        turn-number of {player}
        sum of {numbers}
        highest of ({numbers}, {number})
        lowest of ({number}, {numbers})
        {small}
        {number} + {number}
        {number} - {number}
        {small} * {small}
        {number} / {divisor}
        (clock - 7) / 2
        remainder of ({small} - 5) by 3
        - {number}
        remainder of {number} by {divisor}
        heat of {cell}
        longest-line of {pieces}
        [faults] {number} * {number}
        [faults] {number} * {small}
        [faults] {number?} + {number?}
        [large-numbers] 1000000000
        [large-numbers] 999999999 - {small}
        [large-numbers] {small} - 1000000000
        [large-numbers] 31623 * {number}
        [large-numbers] 65536 * 15258
        [large-numbers] 999
    """,
    "number?": """
        memo
        spinner
        my score
        score of {player?}
        highest of {numbers}
        lowest of {numbers}
        coins of {player?}
        heat of {cell?}
        entry of {player?} in {small}
        side of tile on {way}
        side of {piece?} on {way} with (last of facings of tile)
        wear of {piece?}
        size of {piece?}
        height of {card?}
        worth of {card?}
        prize of {number?}
        column-number of {cell?}
        row-number of {cell?}
        distance from {cell?} to {cells}
        distance from {cell?} to {cells} along {way}
        longest-line of {pieces} through {cell?}
    """,
    "numbers": """
        {small}..{small} + 4 by {small} + 1
        [faults] 1..9 by (remainder of clock by 3)
        1..3
        (2, 1, 2)
        notes
        my tricks
        prize
        coins
        faces of die
        rolls of die
        {small}..{small} + 0
        1..{small} * 1
        coins of {players}
        tricks of {players}
        score of {players}
        turn-number of {players}
        heat of {cells}
        my entry
        entry in {smalls}
        side of tile on directions
        side of tile on east with (facings of tile)
        side of tile on directions with (last of facings of tile)
        wear of {pieces}
        size of {pieces}
        height of {cards}
        worth of {cards}
        prize of {numbers}
        row-number of {cells}
        column-number of {cells}
        remainder of {numbers} by {divisor}
        distance from {cells} to {cell}
    """,
    # Few and small, so that a move can pick them.
    "smalls": """
        1..4
        (2, 1, 2)
        -1..1
        faces of die
        1..{small} * 1
        {small}..3
        (1..5) where {number-test it}
        (0..4) except {numbers}
        (0..3) in {numbers}
        [faults] {numbers}
    """,
    "number-test": """
        $ is at least {number}
        $ is at most {number?}
        $ is more than {small}
        $ is less than {number}
        $ is not more than {number?}
        $ is not 2
        (remainder of $ by 2) is 0
    """,
    "number-key": """
        0 - $
        remainder of $ by 2
    """,
    "truth": """
        flag
        long
        my ready
        total is less than 3
        me is first of players
        (remainder of clock by 2) is 0
        {number} is less than {number}
        {number?} is at least {number?}
        {numbers} are at most {number}
        {truth} and {truth}
        {truth} or {truth}
        not {truth}
        if {truth} then {truth} else {truth}
        {truth} is {yes-or-no}
        ready of {player}
        gate of {cell?} on east
    """,
}

PLAYERS = {
    "player": """
        me
        player-on-turn
        next from {player} in players
    """,
    "player?": """
        chief
        first of others
        owner of {piece?}
        owner of (hand of {player?})
    """,
    "players": """
        players
        others
        playing
        stuck
        allies
        my team
        opposing players
        ready players
        team of {players}
        playing {players}
        stuck {players}
        {players} where their coins is more than {number}
        {players} sorted by their turn-number
        owner of {pieces}
        owner of (track of {players})
    """,
    "player-test": """
        $ is me
        $ is playing
        $ is stuck
        $ is opposing
        $ is ready
        coins of $ is more than {number}
        any cards in hand of $
        any pawns of $ on {cells}
    """,
    "player-key": """
        coins of $
        turn-number of $
        count of cards in hand of $
    """,
}

BOARD = {
    # A way with at most one step from each cell.
    "lane": """
        lap
        reverse of lap
        my track
        ladders
    """,
    "way": """
        neighbours
        forks
        reverse of forks
        north
        north-east
        east
        south-east
        south
        south-west
        west
        north-west
        first of rows
        last of columns
        track of {player}
        {lane}
        {lane}
        if {truth} then {way} else {way}
    """,
    "ways": """
        directions
        rows
        columns
        (east, north)
        (north-east, south-west)
        (north-west, south-east, west)
        ({way}, {way})
    """,
    "cell?": """
        spot
        first of free (cells sorted by 0 - position of it in cells)
        {lane} of {cell?}
        east of {cell?}
        (place of {piece?}) in cells
        walk from {cell?} along {lane} by {stride}
    """,
    "cells": """
        cells
        grid
        free
        spots
        free {cells}
        {cells} {cells}
        cells of {way}
        cells of {ways}
        cells of ({gaps} in edges)
        cells of ({gaps} in corners)
        cells of (edge of {cell} at {way})
        cells of corners of {cell}
        cells of (corner of {cell} at {ways})
        gate on {way}
        neighbours of {cells}
        {ways} of {cell}
        {way} of {cells}
        (place of {pieces}) in cells
        cells where {cell-test it}
        (cells of {way}) where it is free
        (cells of (reverse of {way})) where {cell-test it}
        (cells sorted by 0 - position of it in cells) where it is free
        walk from {cell} along neighbours by 3
        walk from {cell?} along {way} by {stride}
        walk from {cell} along {ways} by {smalls}
        walk from {cell?} along {way}
        walk from {cell} along {ways}
        path from {cell?} along {way} by {stride}
    """,
    "cell-test": """
        $ is free
        $ is not free
        $ is on {way}
        (edge from $ to {cell}) is free
        any {pieces} on edges of $
        any {pieces} on $
        any my pawns on $
        no opposing pawns on $
        no {cards} on $
        any {pieces} on neighbours of $
        any (north-east, south-west) of $ where it is free
        (north-west of $) is not south-east of {cell}
        (distance from $ to {cells} along {way}) is less than 3
        $ is one of (path from {cell} along {way} by {stride})
        any neighbours of $ where {cell-test it}
        $ is one of neighbours of {cell}
        heat of $ is at most {number}
        row-number of $ is {small}
        column-number of $ is at most {small}
        (distance from $ to {cell}) is at most 1
        (longest-line of {pieces} through $) is at least 2
    """,
    "cell-key": """
        heat of $
        count of pieces on $
        count of neighbours of $
    """,
    # Edges and corners.
    "gaps": """
        edges
        corners
        edges of {cells}
        edges of {gaps}
        corners of {cells}
        corners of {gaps}
        edge from {cell?} to {cells}
        edge of {cells} at {way}
        corner of {cell} at {ways}
        corner of {gaps} at {way}
        free {gaps}
    """,
    "place?": """
        first of (edges in {gaps})
        last of (corners in {gaps})
        {cell?}
        {cell}
        {zone?}
        my yard
        place of {piece?}
    """,
    "places": """
        {cells}
        edges in {gaps}
        {zones}
        supply
        yard
        place of {pieces}
    """,
}

ITEMS = {
    "piece": "first of my pawns",
    "piece?": "favourite",
    "pieces": """
        pieces
        pawns
        stones
        my pawns
        opposing pawns
        pawns of {players}
        {pieces} on {cells}
        {pieces} on {cell?}
        {pieces} in {places}
        opposing {pieces}
        {pieces} {pieces}
        {pieces} where their coins is at least {small}
    """,
    # No two of them are spelt alike, unless they are twins.
    "own-pieces": """
        my pawns
        my pawns on cells
        my pawns on {cells}
        my pawns where {piece-test it}
    """,
    "piece-test": """
        $ is on {cells}
        $ is not in supply
        $ is opposing
        owner of $ is {player}
        size of $ is 1
        wear of $ is less than {number}
        place of $ is {place?}
    """,
    "piece-key": "count of pieces on place of $",
    "zone": """
        deck
        pile
        my hand
        hand of {player}
    """,
    "zone?": """
        column of {small}
        my heap in {small}
    """,
    "zones": """
        column of (1..4)
        heap of {players}
        (deck, pile)
        hand of {players}
    """,
    "zone-test": "any cards in $",
    "zone-key": "count of cards in $",
    "card": """
        1-hearts
        ace-spades
        joker
    """,
    "card?": """
        trump
        first of cards in {zone}
    """,
    "cards": """
        cards
        plain
        blank
        known
        royal cards
        cards in my hand
        cards in deck
        cards in {zones}
        {cards} in {zone?}
        {cards} on {cells}
        known {cards}
    """,
    # Copies of a card are spelt alike, so a move picks them from one zone.
    "own-cards": """
        cards in my hand
        cards in pile
        known cards in {zone}
    """,
    "card-test": """
        $ is known
        $ is royal
        $ is in {zones}
        suit of $ is hearts
        suit of $ is suit of {card?}
        height of $ is at least {number?}
    """,
    "card-key": "sum of worth of $",
    "word": """
        sunny
        stormy
        weather
    """,
    "word?": """
        coin
        suit of {card?}
    """,
    "words": """
        (sunny, stormy, misty)
        faces of coin
        rolls of coin
        suit of {cards}
    """,
}

VALUES = (COLLECTIONS, NUMBERS, PLAYERS, BOARD, ITEMS)
