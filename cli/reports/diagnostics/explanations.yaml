# For each code of dsl/codes.py: what to do, and where a short file can show it, a house rule that has the fault.
# `on` is the game that it extends. The tests check each against its marked line, and docs/errors.md against this file.
missing-file:
  advice: >-
    A path after `extends` or `use` starts from the folder of the file that has it, and must lead to a file whose name
    ends in `.rules`. A shipped game is named with no folder and no ending; `patamat games` lists them. A folder
    that has no rules files gives this error too, so that a wrong path cannot pass for a clean check.
  wrong: |
    use: parts/mase  # error
encoding:
  advice: >-
    Patamat reads plain text in UTF-8, UTF-16 or UTF-32, and takes anything else for Windows-1250. A word processor's
    file is not plain text, and a file put together from two encodings has no one reading. Save it as plain text in UTF-8.
empty-file:
  advice: The file is empty, or has only comments. `patamat new` writes a game or a house rule to start from.
yaml:
  advice: >-
    A rules file is YAML. Each line is `key: value`, with a space after the colon, or an item of a list, after `- `.
    What belongs to a key stands below it, indented with spaces, and all of it equally far. A text that has `: ` or ` #`
    in it, or that begins with a sign, goes in straight double quotes. YAML's aliases (`&`, `*`) and tags (`!`) are refused.
  wrong: |
    text: Note: nobody captures  # error
duplicate-key:
  advice: YAML would silently keep only the second. Put the contents of both under one key, or rename one.
  wrong: |
    define:
      bonus: 1
      bonus: 2  # error
missing-value:
  advice: >-
    Write the value after the colon, or indent the lines that belong to the key. `#` begins a comment, and inside
    `{ }` a comma ends a value, so a colour such as `"#c00"` and a text with a comma need double quotes.
  wrong: |
    title: {en: Sorry, no captures}  # error
version:
  advice: "Every game, house rule and part has the line `patamat: 1`, in small letters. The number is the language's version."
unknown-key:
  advice: >-
    Patamat passes over no key, because a misspelt one would otherwise switch a rule off unnoticed. If the key is
    spelt right, look at its indent: it may stand in the wrong block. For remarks, use `text` or a `#` comment.
  wrong: |
    rules:
      safe-start:
        forbit: target is my start  # error
missing-key:
  advice: The message names the key. If you have written it, look at its indent.
  wrong: |
    dice:
      coin: {}  # error
wrong-shape:
  advice: >-
    A list has `[ ]`, or a `- ` before each item. A block has `{ }`, or one `key: value` on each line. The message says
    which is needed.
  wrong: |
    variables: [jail]  # error
syntax:
  advice: >-
    The mark is where reading could go no further, so the slip is there or just before. Comparisons are words
    (`is`, `is at least`), a list inside a sentence has round brackets, and a sentence has no full stop.
  wrong: |
    rules:
      no-long-moves:
        forbid: die > 5  # error
grouping:
  advice: The sentence could be read in two ways. Put brackets round what belongs together, or use the words that the message gives.
  wrong: |
    rules:
      stay-out:
        forbid: my pawns are not on ring  # error
waive:
  advice: >-
    Write `waive: {CODE: reason}` in the block of the thing that the warning is about. The reason is for the next
    reader, and cannot be left out. An error cannot be waived.
  wrong: |
    waive: unused  # check
image:
  advice: >-
    The name after `image` starts from the folder of the rules file that has it, and may not lead out of that folder,
    because the image goes into every page and save. It must be a whole JPEG, PNG, GIF or WebP file.
  wrong: |
    look: {pieces: {pawn: {image: anna.jpg}}}  # check
extends-cycle:
  advice: Following `extends` and `use` must end at a game that extends nothing. The message shows the circle; take one link out.
other-game:
  advice: A file given to `--with` must extend the game that is being played, itself or through other house rules.
part:
  advice: "A part says `part: true`, and a game takes it in with `use`. A game is changed with `extends`, and only a game can be played."
  wrong: |
    use: pig  # error
no-such-part:
  advice: >-
    `replace` and `remove` take the name of something that the game has; `patamat show` lists the names. To add
    something new, write it under its own section.
  wrong: |
    remove: captur  # error
conflict:
  advice: >-
    Two replacements stack if they say the same, or if each keeps the other by saying `usual`. Otherwise use one of the
    two, or let one extend the other: it then has the last word.
unknown-name:
  advice: >-
    Look at the spelling, accents and capitals included. A name of your own must be declared, for example under `define`
    or `words`. A hyphen joins words, so a minus needs spaces round it.
  wrong: |
    rules:
      safe-start:
        forbid: target is my strat  # error
duplicate-name:
  advice: Choose another name. A house rule that means to change the game's own puts it under `replace`.
  wrong: |
    define:
      lucky: 5  # error
reserved-name:
  advice: >-
    The small words of the grammar (`if`, `on`, `my`) and the keys `title`, `text`, `ruling`, `waive`, `examples`,
    `hints` and `look` cannot be names. Any other built-in word can.
  wrong: |
    variables:
      each: {begins: 0}  # error
ambiguous-name:
  advice: Say whose it is, with `of`. The message lists the choices.
  wrong: |
    remove: target  # error
name-not-here:
  advice: >-
    A name such as `target` exists only in the move that picks it, and in the rules about that move. Say which moves
    the rule is for, with `covers`, `before` or `after`.
  wrong: |
    rules:
      early:
        after: throw
        do: send pawns on target to my yard  # error
wrong-call:
  advice: The message shows how the word is used. If a preposition belongs to another word of the sentence, add brackets.
  wrong: |
    rules:
      back-home:
        after: moves
        do: send piece at my yard  # error
wrong-type:
  advice: >-
    You write no types, but each value has one: a number, a condition, a cell, a piece, a player. A piece is not its
    cell (`place of`) or its player (`owner of`), and things are not a condition (`any`).
  wrong: |
    rules:
      no-capture:
        forbid: victims  # error
several:
  advice: Say which one is meant (`my`, `first of`), or ask about all of them (`are`) or some (`any`).
  wrong: |
    rules:
      crowded:
        forbid: pawns is on ring  # error
not-fixed:
  advice: >-
    The board, the pieces and the starting values are made before play. They can depend on the options and the
    number of players, but not on a die or on where a piece stands.
  wrong: |
    replace:
      copies of pawn: die  # error
circular:
  advice: >-
    A definition can use itself only if it takes something, as `total of number` does, and some case gives a value without
    it. To go on step by step, you can also use a walk or an action.
  wrong: |
    replace:
      lucky: lucky + 1  # error
too-large:
  advice: >-
    The limits are far above what real games need, and keep a stranger's file from using up time or memory. The message
    names the limit; look first for a digit too many.
  wrong: |
    board:
      long-way: x1..x999999999  # error
players:
  advice: "`seats` says how many can play. An example is for the fewest, unless it has a line such as `players: 3`."
  wrong: |
    examples:
      blue captures:
        given: {blue: t3}  # error
        then: true
option:
  advice: An option is `true` or `false`, or one of its `choices`. Some values need a certain number of players.
  wrong: |
    options:
      pace: {default: slow, choices: [normal, fast]}  # error
run-time:
  advice: >-
    In some position a sentence has no meaning: it calculates with none, divides by zero, or moves something that is
    not there. Replay the game that `check` gives, then add a condition for that case.
  wrong: |
    variables:
      pace: {begins: 0}
    rules:
      measure:
        after: moves
        do: set pace to 60 / count of pawns in my yard  # check
limit:
  advice: >-
    Most often a `while` never stops, or rules set each other off without end. A loop that waits for a move or a roll
    in each round may go on as long as it likes.
  wrong: |
    variables:
      steps: {begins: 0}
    rules:
      tally:
        after: capture
        do: set steps to 1 while steps is less than 2  # check
stuck:
  advice: >-
    Turns or rolls go on for ever, but no player has a legal move and nothing changes. Add a rule that ends the game
    there, or a move that leads out. With no dice this is certain; with dice it rests on 50,000 rolls in a row.
  wrong: |
    replace:
      lucky: 7  # check
example:
  advice: >-
    Either the rules or the example is wrong; `patamat why` tells why a move is not legal. If a house rule means to
    make one of its game's examples untrue, it says `NAME: outdated` under its own `examples`.
  wrong: |
    examples:
      a five brings a pawn in:
        play: [roll 5]
        legal: [enter]  # error
claim:
  advice: >-
    Some game comes to a position in which a sentence under `always` is not true, and the message has that game. Either a
    rule is wrong, or the claim says too much. A house rule that breaks a claim of its game gets only a warning. If it
    means to, it says `NAME: outdated` under its own `examples`.
  wrong: |
    examples:
      the yard is never empty:
        always: any pawns in my yard  # check
two-effects:
  advice: >-
    A player chooses a move by its spelling, so of two that are spelt alike, one can never be chosen. Let `reads` name
    everything that makes a difference. Pieces that are alike, and copies of a card, count as the same.
  wrong: |
    replace:
      reads of advance: move  # check
unused:
  advice: >-
    No sentence uses it, with any number of players or any option. Often the place that should use it has another name
    or a plain number instead. What a part declares is unused only if none of its games uses it.
  wrong: |
    define:
      unlucky: 1  # check
unreachable-cell:
  advice: >-
    From where the pieces begin, no rule leads to the cell, even with every condition met. Look for a gap between two
    stretches of a way, or a misspelt name that has made a new cell. The cells of a grid are not reported.
  wrong: |
    board:
      lane: [x1, x2]  # check
unreachable-goal:
  advice: >-
    A rule that ends the game or ranks a player asks whether something is in a place to which no rule can bring it. Look
    at that seat's way, and at its direction.
  wrong: |
    replace:
      red of track: [[t1..t40], [red1..red4]]  # check
jump-cycle:
  advice: >-
    A piece that follows these jumps comes back to where it was, for ever if one jump sets off the next. A way that has
    only two-way tunnels, taken one at a time, is not reported.
  on: vylet
  wrong: |
    board:
      detours: {s14: s4}  # check
no-ending:
  advice: No sentence that play can reach says `win`, `rank` or `end game`, so no game can end.
  wrong: |
    remove: all-home  # check
dropped-key:
  advice: >-
    `replace` puts the new block in place of the whole old one. To change one line, name that line: `if of enter`. In a
    whole block, `usual` keeps the old line of the same key.
  wrong: |
    replace:
      enter:  # check
        pick piece: usual
        pick target: usual
dropped-change:
  advice: >-
    The removal holds, and the rest of both house rules does too. If the game should not play so, leave one of them out,
    or write a third that extends both and adds what is missing.
stale-text:
  advice: >-
    Until it has new words, the rules that players read mark the old ones, and put the change beside them. Give the part
    a new `text`, or write `text: usual` if the old one still holds. A text that shows the value, as `<tries>` does,
    needs neither.
  wrong: |
    replace:
      if of enter: die is 1 or die is 6  # check
always-same:
  advice: >-
    It is so wherever the sentence is used, and in every setting. Look for a value that a die or a variable never has,
    for `or` where `and` is meant, and for pieces with no `on`: `my pawns` are mine even in the supply. A comparison with
    a name from `define` or `options` is not reported, since such a name is there to be changed.
  wrong: |
    rules:
      odd-luck:
        forbid: die is not 1 or die is not 3  # check
no-effect:
  advice: >-
    A verb or an action that is given `none` is left out whole. A jump skips all that follows it, and is the same for
    every player. A move with no `do` only sends a `piece` to a `target`, and a `score` decides only through `ranking`.
  wrong: |
    rules:
      encore:
        after: capture
        do:
          - end turn
          - play again  # check
misread:
  advice: >-
    The message says what it does, and how to write each thing that may be meant. Among the cases are a list of one place
    under `begins`, a way given to a definition that looks at one cell, a die whose `reads` has no `<face>`, a fraction
    such as `1/2`, and a seat named `chance`.
  wrong: |
    replace:
      die: {faces: 1..6, reads: throw}  # check
not-unicode:
  advice: >-
    Such a file does not say which letters its bytes stand for. Patamat reads it as Czech Windows saves text, in
    Windows-1250, so a French `crème` becomes `crčme`. Open the file in the editor that wrote it, and save it as UTF-8.
passed-over:
  advice: >-
    Of a folder, `check` reads only the files whose names end in `.rules`. Notepad and some browsers add `.txt` to a
    name, and Windows may hide that ending. Rename the file, or move it out of the folder.
missing-translation:
  advice: >-
    Those who ask for that language would be shown this text in another. Give it in each language of the file. A name
    that is the same in all of them needs no code: `title: Pat`.
  wrong: |
    title: {cs: Beze změny, en: No change}
    text: {en: The game stays as it is.}  # check
language-code:
  advice: >-
    Czech is `cs` and English is `en`, with no country after it. Under another code a text is shown only if it is the
    first, and there is none in English.
  wrong: |
    title: {en: No change, cz: Beze změny}  # check
needless-waive:
  advice: >-
    The warning is gone, or the `waive` stands in another block than the thing that it is about. If it fits several
    warnings, put the name after the code: `unused lucky`.
  wrong: |
    waive: {jump-cycle: the tunnels go both ways}  # check
endless:
  advice: >-
    A walk through the positions found one with no way to the end. Or, in a game too large for that, no game ended, or
    one went on twenty times as long as most. If the game ends only with purposeful play, give
    it `hints`, so that the bots know what progress is. Otherwise some position has no way to the end.
  on: pig
  wrong: |
    replace:
      goal: 1000000  # check
never-in-play:
  advice: >-
    The rule never changed or forbade anything, the move was never made, or the card was never carried out. Its condition may be
    impossible, or an earlier rule may always get there first. If it is only rare, an example that shows it settles the matter.
  wrong: |
    rules:
      no-sevens:  # check
        forbid: die is 7
no-change:
  advice: >-
    The same seeded games went exactly alike with and without the house rule, and its examples hold without it. If its
    case is only rare, add an example of that case.
  wrong: |
    replace:
      lucky: 6
never-wins:
  advice: >-
    The seat wins in no position of the game. Or, in a game too large to walk, so many games were won by others that
    fair play would do this less than once in a million times. Look at what differs
    for that seat. If it can win only by skill that random play lacks, waive the warning.
  on: pig
  wrong: |
    replace:
      goal: if me is p1 then 100 else 10000  # check
secret-score:
  advice: >-
    Until the game is over, a player who does not see all of that is shown no score for the seat. If the game is meant to
    be so, waive the warning. If not, count something that lies open, or the backs of cards.
  on: domino
  wrong: |
    replace:
      score: sum of halves of tiles in my hand  # check
