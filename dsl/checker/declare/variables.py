"""Variables. Their types are not declared: they grow from what the rules put in them."""

from functools import cache, partial

from patamat.dsl import limits
from patamat.dsl.checker.declare.items import for_owner
from patamat.dsl.checker.declare.pairs import ONE_KIND, SECOND_KEYS, all_of_a_kind, declare_pairs, second_key
from patamat.dsl.checker.declare.places import audience
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import fault
from patamat.dsl.model.entities import ITEMS, NONE, PLACES, Audience
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import NOTHING
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import choice, section
from patamat.dsl.parse.sentence_tree import name_of
from patamat.dsl.read.nodes import Block, as_block

VARIABLE_KEYS = ("per", *SECOND_KEYS, "begins", "holds", "lasts", "seen-by")
_TOO_LONG = f"A list may hold {limits.CELLS:,} values at most."


def declare_variables(scope: Scope, root: Block) -> None:
    world = scope.world
    for entry in section(root, "variables"):
        with scope.session.faults.caught():
            block = as_block(entry.value, "a variable, such as `{begins: 0}`").allow(VARIABLE_KEYS, "a variable")
            holds, begins = block.get("holds"), block.get("begins")
            variable = Variable(
                name_of(entry.key),
                entry.key.span,
                NOTHING,
                _owners(scope, entry.key.text, block),
                scope.fixed_number(parser.expression(holds), 1, limits.CELLS, _TOO_LONG) if holds else 0,
                lasts_a_turn=choice(block, "lasts", ("game", "turn")) == "turn",
                seen_by=audience(block, Audience.EVERYONE),
            )
            world.declare(variable.name, variable.span, "a variable", variable)
            world.variables[variable.name] = variable
            if begins is None:
                continue
            sentence = parser.expression(begins)
            pairs = world.pairs.get(variable.name)
            firsts = {pair: first for (first, _), (pair,) in pairs.table.rows.items()} if pairs else {}
            value_for = cache(partial(for_owner, sentence, scope=scope))
            for owner in (NONE,) if variable.owners is None else variable.owners:
                value = value_for(firsts.get(owner, owner))
                row = variable.begins[owner] = scope.fixed(sentence, "value", value)
                if len(row) > max(variable.holds, 1):
                    raise fault(
                        "several",
                        begins.span,
                        f"`{variable.name}` cannot begin with {len(row)} values. Say how many it `holds`.",
                    )
                scope.session.grow(variable, value.type, begins.span)
            _note_certainty(variable)


def _note_certainty(variable: Variable) -> None:
    if not variable.holds and variable.begins and all(variable.begins.values()):
        variable.type = variable.type.member()


def _owners(scope: Scope, name: str, block: Block) -> Row | None:
    per, second = block.get("per"), second_key(block)
    if per is None:
        return None
    sentence, world = parser.expression(per), scope.world
    if second:
        pairs = world.pairs[name] = declare_pairs(scope, per, second)
        return tuple(pair for (pair,) in pairs.table.rows.values())
    if (kind := all_of_a_kind(sentence, world)) is not None:
        return kind
    owners = scope.fixed(sentence, "thing", scope.collection(sentence))
    if len(kinds := world.things.kinds(frozenset(owners))) > 1 and not (kinds <= PLACES or kinds <= ITEMS):
        raise fault("wrong-type", per.span, ONE_KIND)
    return tuple(dict.fromkeys(owners))
