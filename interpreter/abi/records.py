"""The records in which the kernel says what one seat sees: its view, its events and its choices.

A record is `RECORD_SLOTS` numbers: its kind, and then its fields as `KINDS` lists them. It holds nothing that the seat
may not know, not even which copy of a card or a piece is meant, so a reader only puts names to the numbers.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from patamat.dsl.model.entities import ITEMS, Kind, Thing
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.abi.bot_memory import Memory, owners_of, rows
from patamat.interpreter.abi.debug_info import EVENT_SLOTS, Site

RECORD_SLOTS = 8
#: In any field: a value that is none or is not seen; and a key that the record does not have.
NULL = -(1 << 40)
ABSENT = NULL - 1
#: The seat of someone who watches, and sees only what all the players see.
ONLOOKER = 0
_MOST_RECORDS = 1 << 17

_PLAYER, _BY = ("player", "label"), ("by", "origin")
_ITEM = ("piece", "name"), ("card", "name"), ("owner", "label")
_VALUE = ("value", "number"), ("value", "truth"), ("value", "label")  # all but one are absent
_CHANGE = ("variable", "variable"), ("of", "label"), ("at", "label"), *_VALUE, _BY
#: Each kind's fields, as keys and types. A type is `number`, `truth`, `move`, `seats`, or one of `Legend.names`.
KINDS: dict[str, tuple[tuple[str, str], ...]] = {
    **dict.fromkeys(["turn", "skipped", "again", "miss"], (_PLAYER, _BY)),
    **dict.fromkeys(["move", "roll"], (_PLAYER, ("die", "die"), ("move", "move"), _BY)),
    "shuffle": (("at", "label"), _BY),
    "rank": (("players", "seats"), ("place", "number"), _BY),
    "send": (*_ITEM, ("from", "label"), ("to", "label"), ("face_up", "truth"), _BY),
    **dict.fromkeys(["show", "hide", "item"], (*_ITEM, ("at", "label"), _BY)),
    **dict.fromkeys(["set", "shown", "append", "discard", "clear"], _CHANGE),
    "status": (("turn", "label"), ("actor", "label"), ("over", "truth")),
    "seat": (_PLAYER, ("score", "number"), ("place", "number"), ("again", "truth"), ("miss", "truth")),
    "choice": (("move", "move"),),
    **dict.fromkeys(["told", "asked"], (("sentence", "number"), ("members", "number"), ("covers", "number"), _BY)),
    "value": (("gap", "number"), *_VALUE),
    "result": (_PLAYER, ("score", "number")),
    **dict.fromkeys(["pass", "repeat", "round", "end", "barred"], (_PLAYER, _BY)),
}
TURN, SKIPPED, AGAIN, MISS, MOVE, ROLL, SHUFFLE, RANK, SEND, SHOW, HIDE, ITEM = range(12)
SET, SHOWN, APPEND, DISCARD, CLEAR, STATUS, SEAT, CHOICE = range(12, 20)
#: The last two are only traced: they stand round a part that has sentences.
TOLD, ASKED, VALUE, RESULT, PASS, REPEAT, ROUND, END, BARRED, OPENING, CLOSING = range(20, len(KINDS) + 2)
#: The kinds that only help to tell a game. A state's history has none of them.
ASIDES = frozenset([*KINDS][TOLD:])
_TRACED = [*KINDS, "opening", "closing"]
TOLD_COVERS = 3
#: The slots of a `send`.
SEND_PIECE, SEND_CARD, SEND_OWNER, SEND_FROM, SEND_TO, SEND_FACE_UP, SEND_BY = range(1, RECORD_SLOTS)

#: A row of `Legend.sites`. The kind is -1 for a site that no seat is told of.
SITE_KIND, SITE_ORIGIN, SITE_VARIABLE, SITE_SLOTS = range(4)
#: A row of `Legend.variables`. `SEEN_AT` is 0 if all see it.
VALUES_AT, SEEN_AT, HOLDS, SORT, OWNERS, VARIABLE_SLOTS = range(6)
NUMBER, TRUTH, THING = range(3)


class Legend:
    """The tables from which the kernel writes records, and those with which a reader names their numbers."""

    def __init__(self, memory: Memory, world: World, sites: Sequence[Site], trace_size: int) -> None:
        self._memory, self._world, self._trace_size = memory, world, trace_size
        things = world.things
        #: The variables that a view lists come first.
        self.listed = [variable for name, variable in world.variables.items() if name in world.names]
        self._variables = list(dict.fromkeys([*self.listed, *(site.variable for site in sites if site.variable)]))
        origins = [site.origin and (site.origin.kind, site.origin.name) for site in sites]
        self._origins = list(dict.fromkeys(filter(None, origins)))
        kind_of, origin_of, variable_of = _numbered(_TRACED), _numbered(self._origins), _numbered(self._variables)
        self.sites = memory.table(
            slot
            for site, origin in zip(sites, origins, strict=True)
            for slot in (kind_of.get(site.kind, -1), origin_of.get(origin, ABSENT), variable_of.get(site.variable, 0))
        )
        self.variables = memory.table(slot for variable in self._variables for slot in self._row(variable))
        self.of_items, self.of_others = (
            rows(memory, ((at,) for at, each in enumerate(self.listed) if self.is_of_items(each) is wanted))
            for wanted in (True, False)
        )
        firsts: dict[object, int] = {}
        #: By id: the first thing that reads the same, which stands for it in every record.
        self.namesake = memory.table(firsts.setdefault((it.kind, things.label(it.id)), it.id) for it in things.all)

    def is_of_items(self, variable: Variable) -> bool:
        return bool(self._world.things.kinds(frozenset(variable.owners or ())) & ITEMS)

    def _row(self, variable: Variable) -> list[int]:
        """`OWNERS` lists the owners; but where they are items, it says by id whether an item is one."""
        memory, owners = self._memory, owners_of(variable)
        if self.is_of_items(variable):
            among = set(owners)
            table = memory.table(int(thing.id in among) for thing in self._world.things.all)
        else:
            table = rows(memory, ((owner,) for owner in owners))
        sort = {Sort.NUMBER: NUMBER, Sort.TRUTH: TRUTH}.get(variable.type.sort, THING)
        return [memory.variables[variable], memory.variable_seen.get(variable, 0), variable.holds, sort, table]

    @cached_property
    def alphabetical(self) -> int:
        """By an item's id: where it comes in another's hand, whose true order is not seen."""
        things = self._world.things

        def key(item: Thing) -> tuple[bool, str, str]:
            return item.kind is Kind.PIECE, item.name, things[item.owner].name if item.owner else "\uffff"

        rank = _numbered(sorted(set(map(key, things.all))))
        return self._memory.table(rank[key(thing)] for thing in things.all)

    @cached_property
    def most_records(self) -> int:
        values = sum(len(owners_of(variable)) * (variable.holds + 1) for variable in self.listed)
        return max(self._trace_size // EVENT_SLOTS, min(1 + 2 * len(self._world.things.all) + values, _MOST_RECORDS))

    @cached_property
    def sorting(self) -> int:
        """Scratch: `most_records` numbers, and then as many keys."""
        return self._memory.reserve(2 * self.most_records)

    @cached_property
    def unsorted(self) -> int:
        """Scratch: a copy of the records that are being put in order."""
        return self._memory.reserve(self._trace_size // EVENT_SLOTS * RECORD_SLOTS)

    @cached_property
    def names(self) -> dict[str, list[str]]:
        things = self._world.things
        return {
            "name": [thing.name for thing in things.all],
            "label": [things.label(thing.id) for thing in things.all],
            "variable": [variable.name for variable in self._variables],
            "origin": [f"{kind} {name}" for kind, name in self._origins],
            "die": [name for _, name in self._origins],
        }

    @property
    def tables(self) -> dict[str, Any]:
        """All that a reader in another language needs besides the moves' spellings, as JSON-ready data."""
        kinds = [[kind, [list(field) for field in fields]] for kind, fields in KINDS.items()]
        marks = {"slots": RECORD_SLOTS, "null": NULL, "absent": ABSENT}
        return {**marks, "kinds": kinds, "asides": sorted(ASIDES), "names": self.names}


def _numbered(values: Iterable[object]) -> dict[object, int]:
    return {value: number for number, value in enumerate(values)}
