"""Tells an author why a move is refused, or what each part of the rules does when it is played. It keeps no secret."""

from collections.abc import Iterator, Sequence

from patamat.cli.presentation.narration.vocabulary import prose_of
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.reports.authoring.places import Places, short_path
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.types import Sort
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.wording import listed, nearest
from patamat.interpreter.abi.debug_info import Site
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.explain.refusals import Refusal, node_of, why_passed_over
from patamat.interpreter.play.game import CHANCE, State
from patamat.interpreter.play.history import traced
from patamat.interpreter.play.internals import checked_of, compiled_of, game_of, last_trace
from patamat.interpreter.play.views import plain

_LISTED = 12


def refused(state: State, move: str, refusal: Refusal, language: str) -> Iterator[str]:
    earlier = why_passed_over(state, move) if refusal.reason in ("chance", "not-now", "over") else None
    refusal = earlier or refusal
    yield f"`{move}` is not legal: {_reason(state, move, refusal)}"
    if refusal.span and refusal.reason != "not-now":
        yield from ["", f"  {_full_place(refusal.span)}: {refusal.span.text}"]
    if text := refusal.text(language):
        yield f'  "{one_line(prose_of(checked_of(game_of(state)), language).filled(text))}"'
    if refusal.reason == "pick" and refusal.span:
        yield from _walk_conditions(checked_of(game_of(state)), refusal.span, language)
    if earlier:
        yield from ["", "No other move was legal either, so the game went on.", standing(state)]
    elif not state.over:
        yield from ["", standing(state)]


def _walk_conditions(checked: CheckedGame, sentence: Span, language: str) -> Iterator[str]:
    """A pick that rests on a walk often lacks a cell because a step was not allowed."""
    outline, words = checked.world.outline, {word[0] for word in WORD.finditer(sentence.text)}
    for name in words & outline.definitions.keys():
        words |= checked.vocabulary.words_under(outline.definitions[name].origin)
    for name, walk in outline.walks.items():
        if name in words and walk.conditions:
            yield from ["", f"It uses the walk `{name}`, which takes a step only if:", ""]
            for line in walk.conditions:
                label = "" if line.origin.name == "if" else f"{line.origin.name}: "
                yield f"  {_full_place(line.value.span)}: {label}{line.value.span.text}"
            if text := prose_of(checked, language).text(node_of(checked.rules, walk.origin)):
                yield f'  "{one_line(text)}"'


def _reason(state: State, move: str, refusal: Refusal) -> str:
    name = refusal.origin.name if refusal.origin else ""
    of_move = f"the move `{refusal.move.name}`" if refusal.move else ""
    match refusal.reason:
        case "over":
            return "the game is over."
        case "chance":
            return "chance is to move, and cannot do that. Give its move first, with `--moves`."
        case "unknown":
            guess = nearest(move, state.moves())
            return "no move of a player is spelt so." + (f" Did you mean `{guess}`?" if guess else "")
        case "not-now" if refusal.span:
            return f"{of_move} ({_full_place(refusal.span)}) is not in the menu that {state.actor} is choosing from."
        case "pick" if any(refusal.offered):
            return f"in {of_move}, `{name}` gives only {listed(refusal.offered, 'and', _LISTED)}."
        case "pick":
            return f"in {of_move}, `{name}` gives nothing."
        case "if":
            return f"the condition {'' if name == 'if' else f'`{name}` '}of {of_move} does not hold."
        case "forbid":
            return f"the rule `{name}` forbids it."
        case "prefer":
            return f"the rule `{name}` prefers another move."
    return "I cannot trace which line refuses it."


def played(state: State, move: str, language: str) -> Iterator[str]:
    yield from [f"`{move}` is legal for {state.actor}. When it is played:", ""]
    state = state.copy()
    state.play(move)
    compiled, rules = compiled_of(game_of(state)), checked_of(game_of(state)).rules
    place, told, texts = Places(rules), set[Origin](), prose_of(compiled.checked, language)
    rows: list[tuple[str, str]] = []
    for origin, deeds in _deeds_by_part(compiled, last_trace(state)):
        if origin is None:
            rows += [("", deed) for deed in deeds]
            continue
        node = node_of(rules, origin)
        text = texts.text(node) if origin.kind in ("rule", "card") and origin not in told else None
        heading = f"{origin.kind} {origin.name}" + (f': "{one_line(text)}"' if text else "")
        rows.append((place(node.span if node and node.replaced else origin.span), heading))
        rows += [("", f"  {deed}") for deed in deeds]
        told.add(origin)
    width = max((len(where) for where, _ in rows), default=0)
    yield from (f"  {where:<{width}}  {text}" for where, text in rows)
    reactions = [rule for rule in compiled.checked.world.outline.rules.values() if rule.op not in ("forbid", "prefer")]
    yield ""
    if idle := [rule.origin.name for rule in reactions if rule.origin not in told]:
        yield f"Rules that did nothing: {listed(idle, 'and', _LISTED)}."
    yield standing(state)


def _deeds_by_part(compiled: Compiled, trace: Sequence[int]) -> list[tuple[Origin | None, list[str]]]:
    """In order. A `before` or `after` rule is noted when it ends, and any other part when it begins."""
    parts: list[tuple[Origin | None, list[str]]] = []
    acting: set[Origin] = set()
    rules = compiled.checked.world.outline.rules
    replacing = {rule.origin: rule for rule in rules.values() if rule.op == "instead"}
    replaced: set[str] = set()
    for site, cause, values in traced(compiled, trace):
        if site.kind == "part" and site.origin in replacing:
            subjects = [subject.text for subject in replacing[site.origin].subjects]
            replaced = {subject.partition(" of ")[0] for subject in subjects}
            parts.append((site.origin, [f"runs instead of {listed(subjects)}, which is left out"]))
        elif site.kind == "part" and site.origin and site.origin.kind == "rule" and site.origin.name in replaced:
            replaced = set()  # it is noted because the rule in its place did something
            acting.discard(site.origin)
        elif site.kind == "part" and site.origin and site.origin.kind != "action":
            if site.origin.kind != "turn" and site.origin not in acting:
                parts.append((site.origin, []))
            acting.discard(site.origin)
        elif deed := _deed(compiled, site, values):
            origin = None if site.kind in ("turn", "skipped") else cause.origin
            if not parts or parts[-1][0] != origin:
                parts.append((origin, []))
            parts[-1][1].append(deed)
            acting.update([origin] if origin and origin.kind == "rule" and origin not in replacing else [])
    return parts


def _deed(compiled: Compiled, site: Site, values: Sequence[int]) -> str | None:
    world, (a, b, c, *_) = compiled.checked.world, values
    label = world.things.label

    def seats(mask: int) -> str:
        return ", ".join(label(seat) for seat in world.seats if mask >> seat & 1) or "nobody"

    if site.variable:
        value, name = plain(world, site.variable.type.sort, b), site.variable.name + (f" of {label(a)}" if a else "")
        shown = str(value).lower() if value is None or site.variable.type.sort is Sort.TRUTH else value
        return {
            "set": f"sets {name} to {shown}",
            "shown": f"shows {name} to {seats(c)}",
            "append": f"adds {shown} to {name}",
            "discard": f"takes {shown} out of {name}",
            "clear": f"clears {name}",
        }.get(site.kind)
    match site.kind:
        case "part" if site.origin:  # what an action does is put down to its caller
            return f"begins the action {site.origin.name} ({Places(compiled.checked.rules)(site.origin.span)})"
        case "turn":
            return f"The turn of {label(a)} begins."
        case "skipped":
            return f"The turn of {label(a)} is skipped."
        case "again":
            return f"lets {label(a)} play again"
        case "miss":
            return f"makes {label(a)} miss a turn"
        case "roll":
            return f"gets `{compiled.spellings.text(b)}` for {label(a)}"
        case "shuffle":
            return f"shuffles {label(a)}"
        case "send":
            return f"sends {label(a)} from {label(b)} to {label(c)}"
        case "show":
            return f"shows {label(a)} to {seats(c)}"
        case "hide":
            return f"hides {label(a)}"
        case "rank":
            return f"gives {seats(a)} place {b}"
    return None


def standing(state: State) -> str:
    if state.places:
        places = sorted(state.places.items(), key=lambda each: each[1])
        return f"The game is over: {', '.join(f'{place}. {seat}' for seat, place in places)}."
    mover = f"chance, in the turn of {state.turn}," if state.actor == CHANCE else state.actor
    return f"Now {mover} can play {listed(state.moves(), 'and', _LISTED)}."


def _full_place(span: Span) -> str:
    return f"{short_path(span.source.path)}:{span.line}"
