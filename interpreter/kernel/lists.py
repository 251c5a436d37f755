"""Lists in memory, and arithmetic that the IR lacks."""

from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.prelude import inline, mem


@inline
def index_of(start: int, length: int, value: int) -> int:
    for index in range(length):
        if mem[start + index] == value:
            return index
    return -1


def take_out(start: int, length: int, value: int) -> int:
    """Removes the value's first copy, and gives the new length."""
    index = index_of(start, length, value)
    if index < 0:
        return length
    for at in range(start + index, start + length - 1):
        mem[at] = mem[at + 1]
    return length - 1


def sort_by_keys(start: int, keys: int, length: int) -> None:
    """Ascending and stable."""
    for index in range(1, length):
        value = mem[start + index]
        key = mem[keys + index]
        at = index
        while at > 0 and mem[keys + at - 1] > key:
            mem[start + at] = mem[start + at - 1]
            mem[keys + at] = mem[keys + at - 1]
            at -= 1
        mem[start + at] = value
        mem[keys + at] = key


def is_after(row: int, other: int) -> int:
    """As in a dictionary. Each row of numbers ends in none."""
    while mem[row] == mem[other] and mem[row] != NO_NUMBER:
        row += 1
        other += 1
    return mem[row] > mem[other]


def sort_by_rows(start: int, rows: int, length: int) -> None:
    """As `sort_by_keys`, where each key is the address of a row."""
    for index in range(1, length):
        value = mem[start + index]
        row = mem[rows + index]
        at = index
        while at > 0 and is_after(mem[rows + at - 1], row):
            mem[start + at] = mem[start + at - 1]
            mem[rows + at] = mem[rows + at - 1]
            at -= 1
        mem[start + at] = value
        mem[rows + at] = row


def take_part(start: int, length: int, chosen: int, target: int) -> int:
    """Copies the members whose bits are set, and gives their number."""
    count = 0
    for index in range(length):
        if chosen >> index & 1:
            mem[target + count] = mem[start + index]
            count += 1
    return count


def is_first_of_its_kind(start: int, length: int, chosen: int) -> int:
    """Whether a part takes equal members from the front, so that equal parts are picked only once."""
    for index in range(1, length):
        if chosen >> index & 1:
            for earlier in range(index):
                if mem[start + earlier] == mem[start + index] and not chosen >> earlier & 1:
                    return 0
    return 1


def floor_divide(number: int, divisor: int) -> int:
    if divisor < 0:
        number = -number
        divisor = -divisor
    return number // divisor if number >= 0 else -((divisor - 1 - number) // divisor)
