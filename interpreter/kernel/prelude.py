"""What kernel functions can use besides one another. The translator gives these names their meaning."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, cast

if TYPE_CHECKING:
    from patamat.interpreter.abi.bot_memory import Mind, Secrets
    from patamat.interpreter.abi.layout import Layout
    from patamat.interpreter.abi.recollection import Recollection

F = TypeVar("F", bound=Callable[..., Any])


class Primitives(Protocol):
    def copy(self, target: int, source: int, slots: int) -> None: ...
    def lowest_bit(self, bits: int) -> int: ...
    def unsigned(self, bits: int) -> int: ...
    def bit_count(self, bits: int) -> int: ...
    def fail(self, code: str, text: str) -> NoReturn: ...


class Lowered(Protocol):
    """The functions that lowering writes for each game."""

    def main(self) -> int:
        """Plays on until the game pauses or ends."""

    def begin_variables(self) -> int: ...

    def test_claims(self) -> int:
        """Fails if one does not hold."""

    def score(self, player: int) -> int:
        """`NO_NUMBER` if the game has none; likewise `progress`."""

    def score_viewers(self, player: int) -> int:
        """The seats that see all that the player's score may rest on."""

    def progress(self, player: int) -> int: ...


mem = cast("list[int]", "mem")
game = cast("Layout", "game")
mind = cast("Mind", "mind")
secrets = cast("Secrets", "secrets")
past = cast("Recollection", "past")
ir = cast("Primitives", "ir")
lowered = cast("Lowered", "lowered")

INLINED: set[Callable[..., Any]] = set()


def inline(function: F) -> F:
    """Writes the function's body out at each call, since wasmtime does not."""
    INLINED.add(function)
    return function
