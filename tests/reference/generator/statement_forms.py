"""Every form of a statement. `forms` explains the notation. A new built-in verb goes here."""

#: `clock` counts the turns, and nothing else changes it. A game that ends waits for it, so that it is played a while.
STATEMENTS = {
    "act": """
        set total to {number}
        add {number} to total
        add 1 to total
        subtract {small} from total
        add {numbers} to effort
        add {number} to my coins
        subtract {number?} from coins of {players}
        set coins of {player?} to {number}
        set memo to {number?}
        set flag to {truth}
        set my ready to {truth}
        set chief to {player?}
        set weather to {word}
        set die to {small}
        set my entry in {small} to {small}
        add 1 to entry of {players} in {smalls}
        set gate of {cells} on {way} to {truth}
        set facing of tile to first of {ways}
        set facing of {pieces} to last of facings of tile

        add {number} to notes if count of notes is less than 4
        set notes to {smalls} in (0..2) unless {truth}
        remove {numbers} from notes
        add {small} to my tricks if count of my tricks is less than 3
        remove {number?} from tricks of {players}
        [faults] add {numbers} to notes
        [faults] set notes to {numbers}

        set code to {small}
        set my bid to {small}
        add 1 to bid of {players}
        show code
        show my bid
        show bid of {players} to {players}
        hide code
        hide bid of {players}

        add 1 to heat of {cells}
        set heat of {cell?} to {number}
        set spot to {cell?}
        set spots to (different of {cells})
        remove {cells} from spots

        send {pieces} to {place?}
        send {piece?} to {cell}
        send {pieces} to ({lane} of place of it)
        send {piece?} to supply
        send {pieces} to their yard
        stack {piece?} on {cell?}
        deal {pieces} to {cells}
        put my pawn on {cell?} if any my pawns in supply
        put stone on {cell} if any stones in supply
        replace {piece?} with stone if any stones in supply
        [faults] put my pawn on {cell}
        [faults] replace {pieces} with my pawn
        add {small} to wear of {pieces}
        set favourite to {piece?}
        [hidden-pieces] show {pieces}
        [hidden-pieces] show {pieces} to {players}
        [hidden-pieces] hide {pieces}

        send {card?} to {zone}
        send {cards} to {zone?}
        send {card?} to {cell}
        send {card?} to supply
        stack {cards} on {zone}
        deal {cards} to {zones}
        deal {small} from {zone} to {zones}
        deal 1 from deck to my hand
        shuffle {zone?}
        show {cards}
        show {card?} to {players}
        hide {cards}
        set trump to {card?}
        perform {cards}
        perform joker

        roll die
        roll die
        roll coin
        roll spinner
        [secret-dice] show die
        [secret-dice] hide die
        choose from ask as {players}
        choose from ask as others
        choose from ask
        choose from ask as {player}

        play again if {truth}
        miss a turn as {players}
        end turn if {truth}
        pass to {player?} if {truth}
        win if clock is more than 7 and {truth}
        [places] end game if clock is more than 9 and {truth}
        rank {player?} next if clock is more than 5 and {truth}
        rank {players} next if clock is more than 9 and {truth}
        rank me last if clock is more than 5 and {truth}
        rank {players} last if clock is more than 9 and {truth}
    """,
    "statement": """
        {act} if {truth}
        {act} unless {truth}
        {statement} as {players}
        {statement @:X} for each @ in {Xs}
        [loops] add 1 to total while total is less than 6 and total is more than -9 and {truth}
        [loops] [faults] {act} while {truth}
    """,
    # These may run for ever, so `scripts` counts them against the game's `fuel`.
    "jump": """
        repeat from play
        repeat from opening
        end turn
        pass to {player?}
    """,
}
