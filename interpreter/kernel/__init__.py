"""The run-time library, written in a small subset of Python that `translate` turns into the IR.

These functions are never called from Python. They may use whole numbers, `mem[...]`, the attributes of `game`,
module constants, `if`, `while`, `for ... in range(...)`, and one another. `//`, `%` and `>>` are for numbers that
are not negative; `a & ~b` is the only use of `~`.
"""
