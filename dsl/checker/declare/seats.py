"""Seats, teams and options."""

import re
from collections.abc import Mapping

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import Diagnostic, RulesError, Span, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.values import Value
from patamat.dsl.model.world import Option, OptionValue, World
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import section
from patamat.dsl.parse.sentence_tree import check_name, is_number, name_of
from patamat.dsl.read.nodes import Block, Items, Node, as_block, as_list, as_scalar, unwrapped
from patamat.dsl.wording import listed

OPTION_KEYS = ("default", "choices", "needs")


class WrongSetting(RulesError):
    """The file is fine, but it has no such number of players or no such option."""


def _wrong(code: str, span: Span, message: str) -> WrongSetting:
    return WrongSetting([Diagnostic(code, message, span)])


def _counts(node: Node) -> range:
    match = re.fullmatch(r"([0-9]{1,3})(?: *\.\. *([0-9]{1,3}))?", as_scalar(node, "a number of players").text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= limits.SEATS:
        message = f"I expected a number of players from 1 to {limits.SEATS}, or a range such as `2..4`."
        raise fault("wrong-type", node.span, message)
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def seatings(root: Block) -> dict[int, dict[str, Span]]:
    """The seats' names for each number of players."""
    node = root.get("seats")
    if node is None:
        raise fault("missing-key", root.span, "A game needs `seats`, such as `seats: 2..4`.")
    node = unwrapped(node, "is")
    if isinstance(node, Items) and not any(is_number(item.span.text) for item in node.items):
        cure = f"{{{len(node.items)}: {node.span.text if node.span.text.startswith('[') else '[...]'}}}"
        raise fault("wrong-shape", node.span, f"Say how many players these names are for: `seats: {cure}`.")
    if not isinstance(node, Block):
        return {count: {f"p{seat + 1}": node.span for seat in range(count)} for count in _counts(node)}
    found: dict[int, dict[str, Span]] = {}
    for entry in node:
        names = [as_scalar(item, "a seat's name") for item in as_list(entry.value)]
        seats, counts = {name_of(name): name.span for name in names}, _counts(entry.key)
        if len(seats) != len(names) or len(seats) != counts[-1]:
            raise fault("wrong-shape", entry.value.span, f"I expected {counts[-1]} different names here.")
        found |= {count: dict(list(seats.items())[:count]) for count in counts}
    if not found:
        raise fault("missing-value", node.span, "A game needs seats, such as `seats: 2..4`.")
    return dict(sorted(found.items()))


def declare_seats(world: World, root: Block, players: int | None) -> None:
    tables = seatings(root)
    world.player_counts = tuple(tables)
    players = min(tables) if players is None else players
    if type(players) is not int or players not in tables:
        counts = listed(tables).replace("`", "")
        raise _wrong(
            "players", (root.get("seats") or root).span, f"This game is for {counts} players, not {players!r}."
        )
    # The seats that are empty in this game keep their names, so that one board serves any number of players.
    for name, span in [seat for table in (tables[players], *tables.values()) for seat in table.items()]:
        if name not in world.names or world.names[name].what != "a seat":
            world.declare(name, span, "a seat", builders.things([world.things.add(Kind.PLAYER, name)]))
    world.seats = tuple(range(1, players + 1))
    world.teams = {seat: (seat,) for seat in world.seats}


def declare_teams(scope: Scope, root: Block) -> None:
    world, placed = scope.world, set[int]()
    for entry in section(root, "teams"):
        members = tuple(seat for seat in scope.fixed(parser.expression(entry.value), "player") if seat in world.seats)
        if placed & set(members):
            raise fault("duplicate-name", entry.value.span, "A seat can be in one team only.")
        placed.update(members)
        world.teams |= dict.fromkeys(members, members)
        world.declare(name_of(entry.key), entry.key.span, "a team", builders.things(members))


def declare_word(world: World, name: str, span: Span) -> None:
    """A plain word stands for itself, unless it is the name of something already."""
    if name not in world.names:
        world.declare(name, span, "a word", builders.things([world.things.add(Kind.WORD, name)]), may_be_hidden=True)


def option_value(text: str) -> OptionValue:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if is_number(text.removeprefix("-")) and len(text) < 10 else text


def option_text(value: OptionValue) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def declare_options(scope: Scope, root: Block, chosen: Mapping[str, OptionValue]) -> None:
    world, entries = scope.world, section(root, "options")
    for name in set(chosen) - {entry.key.text for entry in entries}:
        names = [entry.key.text for entry in entries]
        otherwise = f"It has {listed(names, 'and')}." if names else "It has no options."
        error = unknown(
            "option",
            (root.get("options") or root).span,
            str(name),
            f"This game has no option `{name}`.",
            names,
            otherwise,
        )
        raise WrongSetting(error.diagnostics)
    for entry in entries:
        name, block = (
            name_of(entry.key),
            as_block(entry.value, "an option").allow(OPTION_KEYS, "an option"),
        )
        written = as_scalar(block.need("default", entry.key), "the option's default")
        default = option_value(written.text)
        choices = _choices(scope, block, default)
        by_text = {option_text(choice): choice for choice in choices}
        if option_text(default) not in by_text:
            raise unknown("option", written.span, written.text, f"`{name}` can be {listed(by_text)}.", by_text)
        wanted = option_text(chosen.get(name, default))
        if wanted not in by_text:
            raise _wrong("option", entry.key.span, f"`{name}` can be {listed(by_text)}, not `{wanted}`.")
        world.options[name] = Option(name, default, choices, by_text[wanted])
        world.declare(name, entry.key.span, "an option", _as_value(world, by_text[wanted]))


def check_option_needs(scope: Scope, root: Block) -> None:
    for entry in section(root, "options"):
        option, needs = scope.world.options[entry.key.text], as_block(entry.value, "an option").get("needs")
        if needs and scope.fixed(parser.expression(needs), "truth") == (0,) and option.value != option.default:
            message = f"`{option.name}` can be `{option_text(option.value)}` only if {needs.span.text}."
            raise _wrong("option", needs.span, message)


def _choices(scope: Scope, block: Block, default: OptionValue) -> tuple[OptionValue, ...]:
    node = block.get("choices")
    if node is None:
        if not isinstance(default, bool):
            raise fault("missing-key", block.span, "An option that is not `true` or `false` needs its `choices`.")
        return False, True
    if isinstance(default, int) and not isinstance(default, bool):
        return scope.fixed(parser.expression(node), "number")
    words = [as_scalar(item, "a word") for item in as_list(node)]
    for word in words:
        declare_word(scope.world, check_name(word.text, word.span), word.span)
        if not isinstance(scope.world.names[word.text].meaning, Value):
            raise fault("duplicate-name", word.span, f"`{word.text}` is the name of something else already.")
    return tuple(word.text for word in words)


def _as_value(world: World, value: OptionValue) -> Value:
    if isinstance(value, bool):
        return builders.TRUE if value else builders.FALSE
    meaning = builders.whole_number(value) if isinstance(value, int) else world.names[value].meaning
    assert isinstance(meaning, Value)
    return meaning
