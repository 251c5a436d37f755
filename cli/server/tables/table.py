"""One table: takes its devices' requests, keeps each change, and only then says what each device is due."""

import secrets
from dataclasses import asdict, dataclass, field
from typing import Any

from patamat.cli.server.limits import Limits, Refusal
from patamat.cli.server.tables.games import Games, as_text
from patamat.cli.server.tables.seating import Deal, Seating
from patamat.cli.server.tables.store import Store
from patamat.interpreter.play import saves
from patamat.interpreter.play.referee import Device, Referee

Request = dict[str, Any]
_MOST_UNTOLD_MOVES = 500  # chance alone may go on for ever


@dataclass(eq=False)
class Visitor:
    """One socket. Two tabs of a browser are two visitors with one `device`."""

    device: str
    screen: Device | None = None
    #: Messages that are ready to be sent.
    due: list[str] = field(default_factory=list)
    last_table: str = ""


@dataclass
class _UndoAsked:
    seat: str
    point: int
    turns: int
    #: The devices that have agreed, the asker's included.
    agreed: set[str]


class Table:
    """Only one thread at a time may use it. After any error but a `Refusal`, it must be read from the store anew."""

    def __init__(self, token: str, store: Store, games: Games, limits: Limits) -> None:
        if not (found := store.table(token)):
            raise Refusal("no-table")
        self._id, self.code, digest, record, self._version = found
        self._store, self._limits, self._shared = store, limits, games.stored(digest)
        self._seating, self._visitors = Seating.read(record), list[Visitor]()
        self._kept = store.moves(self._id, len(self._seating.earlier))
        self._undo: _UndoAsked | None = None
        #: The devices that have asked for an undo since the last move. Nobody may nag.
        self._have_asked = set[str]()
        self.referee = self._referee()

    def _referee(self) -> Referee | None:
        seating = self._seating
        if not seating.deal:
            return None
        save = saves.Save(self._shared.game, seating.deal.seed, seating.players, self._kept, seating.names)
        referee = Referee(save, seating.deal.chance)
        referee.version, referee.previewer = self._version, self._shared.previewer
        return referee

    @property
    def _is_too_long(self) -> bool:
        return len(self._kept) >= self._limits.moves_in_a_game

    @property
    def moves_by_itself(self) -> bool:
        return bool(self.referee and self.referee.moves_by_itself and not self._is_too_long)

    def arrive(self, visitor: Visitor) -> None:
        self._visitors.append(visitor)
        visitor.due.append(self._shared.message)
        self._tell_of_table()

    def depart(self, visitor: Visitor) -> None:
        self._visitors = [it for it in self._visitors if it is not visitor]
        self._tell_of_table()

    def play_automatic(self, version: int, move: str | None) -> None:
        """A robot's move, or with None chance's. The picks of a shuffle are told together."""
        referee = self.referee
        if not referee or referee.version != version:
            return
        for _ in range(_MOST_UNTOLD_MOVES):
            was_nobodys = not (referee.chooser or referee.roller)
            referee.play(move or referee.automatic_move())
            if not (was_nobodys and referee.moves_by_itself) or referee.chooser or referee.roller:
                break
        self._game_changed()

    def request(self, visitor: Visitor, request: Request) -> None:
        seating, seat = self._seating, request.get("seat")
        match request["type"]:
            case "sit":
                seating.sit(seat, visitor.device, request.get("name", ""))
            case "give":
                self._give(visitor, seat, request.get("robot"))
            case "lots":
                self._need(visitor.device == seating.host and not self.referee)
                seating.rotate(secrets.randbelow(len(seating.seats)))
            case "start":
                self._need(self._may_start(visitor))
                seating.deal = Deal()
            case "rematch":
                self._need(bool(self.referee and self.referee.state.over) and self._belongs(visitor))
                assert self.referee
                seating.end_game(self.referee.seed, self.referee.state.places or {})
                self._kept = []
            case "refresh":
                visitor.screen = None
                return self._tell_of_table()
            case "save":
                return visitor.due.append(as_text({"type": "save", "text": self._finished_save(request.get("game"))}))
            case _:
                return self._play(visitor, request)
        return self._seating_changed()

    @staticmethod
    def _need(is_allowed: bool) -> None:
        if not is_allowed:
            raise Refusal("not-now")

    def _belongs(self, visitor: Visitor) -> bool:
        return visitor.device == self._seating.host or bool(self._seating.seats_of(visitor.device))

    def _may_start(self, visitor: Visitor) -> bool:
        """The host starts the game; while the host is away, any player."""
        players, host = [it.player for it in self._seating.seats.values()], self._seating.host
        is_in_charge = visitor.device == host or (self._belongs(visitor) and not self._is_present(host))
        return is_in_charge and not self.referee and all(players) and saves.HUMAN in players

    def _is_present(self, device: str | None) -> bool:
        return any(visitor.device == device for visitor in self._visitors)

    def _may_give(self, visitor: Visitor, seat: object) -> bool:
        """Anybody may give up their own seat, and the host any at which nobody is there."""
        occupant = self._seating.occupant(seat)
        is_empty = occupant.player != saves.HUMAN or not self._is_present(occupant.device)
        return occupant.device == visitor.device or (visitor.device == self._seating.host and is_empty)

    def _give(self, visitor: Visitor, seat: object, robot: object) -> None:
        self._need(self._may_give(visitor, seat))
        self._seating.give(seat, robot)

    def _finished_save(self, game: object) -> str:
        referee, earlier = self.referee, self._seating.earlier
        if type(game) is not int:
            raise Refusal("malformed")
        if referee and referee.state.over and game == len(earlier):
            return saves.dumps(referee.save())
        self._need(0 <= game < len(earlier))
        return saves.dumps(saves.Save(self._shared.game, moves=self._store.moves(self._id, game), **earlier[game]))

    def _play(self, visitor: Visitor, request: Request) -> None:
        referee, screen, kind = self.referee, visitor.screen, request["type"]
        if kind not in ("agree", *Device.REQUESTS):
            raise Refusal("malformed")
        self._need(bool(referee and screen))
        assert referee
        assert screen
        if kind != "log" and request.get("version") != referee.version:
            raise Refusal("stale")
        self._need(kind == "log" or not (referee.state.over or self._is_too_long))
        version = referee.version
        if kind == "agree":
            self._agree(visitor, referee, request.get("yes") is True)
        elif kind == "undo" and not screen.is_shared_by_all:
            self._ask_for_undo(visitor, referee, screen)
        elif reply := screen.request(request):
            visitor.due.append(as_text(reply))
        elif referee.version == version:
            self._update(visitor)
        if referee.version != version:
            self._game_changed()

    def _undo_point(self, visitor: Visitor) -> int | None:
        referee, screen = self.referee, visitor.screen
        if not (referee and screen and screen.seats) or referee.state.over or visitor.device in self._have_asked:
            return None
        return referee.undo_point(screen.seats)

    def _ask_for_undo(self, visitor: Visitor, referee: Referee, screen: Device) -> None:
        if (point := self._undo_point(visitor)) is None or self._undo:
            raise Refusal("not-now")
        self._have_asked.add(visitor.device)
        self._undo = _UndoAsked(screen.seats[0], point, referee.turns_since(point), set())
        self._agree(visitor, referee, True)

    def _undo_waits_for(self, asked: _UndoAsked) -> list[str]:
        people = self._seating.seats.items()
        return [seat for seat, it in people if it.player == saves.HUMAN and it.device not in asked.agreed]

    def _agree(self, visitor: Visitor, referee: Referee, yes: bool) -> None:
        if not (self._undo and self._seating.seats_of(visitor.device)):
            raise Refusal("not-now")
        self._undo.agreed.add(visitor.device)
        if yes and not self._undo_waits_for(self._undo):
            return referee.rewind(self._undo.point)
        self._undo = self._undo if yes else None
        return self._tell_of_table()

    def _keep(self, record: object = None) -> None:
        moves, kept = self.referee.moves if self.referee else [], self._kept
        first = min(len(moves), len(kept))  # a change either adds moves or takes some back
        self._version = self.referee.version if self.referee else self._version
        self._store.write(self._id, self._version, record, len(self._seating.earlier), first, moves[first:])
        kept[first:] = moves[first:]

    def _seating_changed(self) -> None:
        seating, referee, self._undo = self._seating, self.referee, None
        is_changed = False
        if referee and seating.deal:
            is_changed = referee.players != seating.players
            referee.players, referee.names = seating.players, seating.names
            referee.version += is_changed
        else:
            self._version += 1
            self.referee = self._referee()
        self._keep(asdict(seating))
        self._tell_of_table(with_updates=is_changed)

    def _game_changed(self) -> None:
        self._keep()
        was_asked, self._undo, self._have_asked = self._undo, None, set()
        if was_asked or self._is_too_long or (self.referee and self.referee.state.over):
            self._tell_of_table()
        for visitor in self._visitors:
            self._update(visitor)

    def _update(self, visitor: Visitor) -> None:
        if visitor.screen and self.referee:
            update = visitor.screen.update()
            update["can_undo"] = self._undo_point(visitor) is not None
            visitor.due.append(as_text(update))

    def _tell_of_table(self, with_updates: bool = False) -> None:
        for visitor in self._visitors:
            if (text := as_text(self._table_message(visitor))) != visitor.last_table:
                visitor.due.append(text)
                visitor.last_table = text
            screen, seats = visitor.screen, self._seating.seats_of(visitor.device)
            if not (self.referee and screen and screen.seats == seats):
                visitor.screen = Device(self.referee, seats) if self.referee else None
            if with_updates or visitor.screen is not screen:
                self._update(visitor)

    def _table_message(self, visitor: Visitor) -> dict[str, Any]:
        seating, referee, asked = self._seating, self.referee, self._undo
        places = (referee and referee.state.places) or {}
        seats = [
            {
                "seat": seat,
                "player": it.player,
                "name": it.name,
                "places": [*it.places, *([places[seat]] if places else [])],
                "is_mine": it.device == visitor.device,
                "is_present": self._is_present(it.device),
                "may_sit": seating.may_sit(it, visitor.device),
                "may_give": self._may_give(visitor, seat),
            }
            for seat, it in seating.seats.items()
        ]
        return {
            "type": "table",
            "stage": "seating" if not referee else "over" if places else "too-long" if self._is_too_long else "playing",
            "game": len(seating.earlier),
            "seats": seats,
            "is_host": visitor.device == seating.host,
            "may_start": self._may_start(visitor),
            "undo": asked and {"seat": asked.seat, "turns": asked.turns, "waiting": self._undo_waits_for(asked)},
        }
