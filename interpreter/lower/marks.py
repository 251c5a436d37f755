"""Marks what a loop has met."""

from patamat.interpreter.ir.nodes import Expr, load
from patamat.interpreter.lower.values import Values


class Marks:
    """A set of small numbers that is emptied in one step."""

    def __init__(self, f: Values, size: int) -> None:
        self.f, self.generation = f, f.scratch(size + 1)
        self.current = f.b.variable(0)
        self.clear()

    def clear(self) -> None:
        self.f.b.set(self.current, load(self.generation) + 1)
        self.f.b.store(self.generation, self.current)

    def lacks(self, index: Expr) -> Expr:
        return load(index + self.generation + 1).ne(self.current)

    def add(self, index: Expr) -> None:
        self.f.b.store(index + self.generation + 1, self.current)
