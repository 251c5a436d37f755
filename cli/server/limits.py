"""How much one server takes. docs/server.md states the same figures."""

import time
from dataclasses import dataclass

_MINUTE, _HOUR, _DAY = 60, 3_600, 86_400


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 8_192
    messages_a_second: float = 50
    #: Messages that wait for a device which does not read them.
    unsent_messages: int = 1_000
    connections: int = 2_000
    connections_at_a_table: int = 32
    tables: int = 1_000
    moves_in_a_game: int = 50_000
    #: Of all that check or play a game for the shelf.
    waiting_jobs: int = 64
    wrong_codes_a_minute: float = 20
    greeting_seconds: float = 10
    #: A table at which nothing happens leaves memory: soon if nobody is there, and otherwise with its sockets.
    empty_seconds: float = 10 * _MINUTE
    idle_seconds: float = 6 * _HOUR
    kept_seconds: float = 30 * _DAY


class Refusal(Exception):
    """A request is not carried out, and nothing has changed. The reason is a key of the catalogue's `refusals`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, most: float) -> None:
        self._rate, self._most = a_second, most
        self._left, self._time = most, time.monotonic()

    def has(self, cost: float = 1) -> bool:
        now = time.monotonic()
        self._left, self._time = min(self._most, self._left + (now - self._time) * self._rate), now
        return self._left >= cost

    def spend(self, cost: float = 1) -> None:
        if not self.has(cost):
            raise Refusal("too-fast")
        self._left -= cost
