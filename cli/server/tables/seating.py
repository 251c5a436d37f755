"""All that a table keeps beside its moves: who sits where, its host, and the evening's games."""

import hashlib
import secrets
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from patamat.cli.server.limits import Refusal
from patamat.interpreter.play.game import State
from patamat.interpreter.play.saves import HUMAN, MOST_SEED, tidy_name

ROBOTS = ("random", "greedy", "search:easy", "search", "search:hard")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest_of(token: str) -> str:
    """Only this is kept of a device's token."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


@dataclass
class Occupant:
    #: As in a save; None while the seat is free.
    player: str | None = None
    name: str = ""
    #: The digest of their device's token. It stays while a robot stands in, so that they can come back.
    device: str | None = None
    #: In each of the table's earlier games.
    places: list[int] = field(default_factory=list)


@dataclass
class Deal:
    """What decides one game's chance and its robots' choices. No device is sent it while the game goes on."""

    key: str = field(default_factory=lambda: secrets.token_hex(32))
    seed: int = field(default_factory=lambda: secrets.randbelow(MOST_SEED + 1))

    def chance(self, state: State, count: int) -> str:
        """A keyed hash of how many chance moves came before, so neither an undo nor a restart rolls anew."""
        drawn = hashlib.blake2b(str(count).encode(), key=bytes.fromhex(self.key), digest_size=32).digest()
        bounds = list(accumulate(state.weights() or []))
        return state.moves()[bisect_right(bounds, int.from_bytes(drawn) % bounds[-1])]


@dataclass
class Seating:
    host: str
    seats: dict[str, Occupant]
    #: None until the game starts.
    deal: Deal | None = None
    #: The `seed`, `seats` and `names` of each finished game before this one, as its save has them.
    earlier: list[dict[str, Any]] = field(default_factory=list)

    @classmethod
    def read(cls, record: dict[str, Any]) -> "Seating":
        seats = {seat: Occupant(**occupant) for seat, occupant in record["seats"].items()}
        return cls(record["host"], seats, record["deal"] and Deal(**record["deal"]), record["earlier"])

    @property
    def players(self) -> dict[str, str]:
        """A seat that is free in mid-game waits for a person."""
        return {seat: it.player or HUMAN for seat, it in self.seats.items()}

    @property
    def names(self) -> dict[str, str]:
        return {seat: it.name for seat, it in self.seats.items() if it.name}

    def seats_of(self, device: str) -> list[str]:
        return [seat for seat, it in self.seats.items() if it.device == device and it.player == HUMAN]

    def occupant(self, seat: object) -> Occupant:
        if not isinstance(seat, str) or seat not in self.seats:
            raise Refusal("malformed")
        return self.seats[seat]

    def may_sit(self, occupant: Occupant, device: str) -> bool:
        """In mid-game a second seat would show its hand, so only a device that has none may take a free one."""
        if occupant.device == device:
            return True
        return occupant.player is None and not (self.deal and self.seats_of(device))

    def sit(self, seat: object, device: str, name: object) -> None:
        occupant = self.occupant(seat)
        if not isinstance(name, str):
            raise Refusal("malformed")
        if not self.may_sit(occupant, device):
            raise Refusal("seat-taken")
        occupant.player, occupant.device, occupant.name = HUMAN, device, tidy_name(name)

    def give(self, seat: object, robot: object) -> None:
        """To a robot; or with None, to whoever takes it."""
        occupant = self.occupant(seat)
        if robot is not None and robot not in ROBOTS:
            raise Refusal("malformed")
        occupant.player = robot and str(robot)
        if not (robot and self.deal):
            occupant.device, occupant.name = None, ""

    def rotate(self, steps: int) -> None:
        """Everybody moves so many seats towards the first, so neighbours and partners stay as they were."""
        occupants = list(self.seats.values())
        self.seats = dict(zip(self.seats, occupants[steps:] + occupants[:steps], strict=True))

    def end_game(self, seed: int, places: dict[str, int]) -> None:
        self.earlier.append({"seed": seed, "seats": self.players, "names": self.names})
        for seat, place in places.items():
            self.seats[seat].places.append(place)
        self.deal = None
        self.rotate(1)
