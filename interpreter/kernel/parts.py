"""The parts of a list that have one size. A part is its members' indexes, rising; the first index changes fastest."""

from patamat.interpreter.kernel.prelude import mem

#: More parts than any search can go through.
COUNTLESS = 1 << 30


def count_parts(length: int, size: int) -> int:
    if size < 0 or size > length:
        return 0
    count = 1
    for taken in range(size if 2 * size < length else length - size):
        count = count * (length - taken) // (taken + 1)
        if count > COUNTLESS:
            return COUNTLESS
    return count


def first_part(indexes: int, size: int) -> None:
    for at in range(size):
        mem[indexes + at] = at


def next_part(indexes: int, size: int) -> None:
    at = 0
    while at + 1 < size and mem[indexes + at] + 1 == mem[indexes + at + 1]:
        mem[indexes + at] = at
        at += 1
    mem[indexes + at] += 1


def nth_part(indexes: int, size: int, ordinal: int) -> None:
    """The one that so many calls of `next_part` come to."""
    while size > 0:
        index = size - 1
        before = 0
        up_to = 1
        while up_to <= ordinal:
            index += 1
            before = up_to
            up_to = up_to * (index + 1) // (index + 1 - size)
        ordinal -= before
        size -= 1
        mem[indexes + size] = index


def copy_part(start: int, indexes: int, size: int, target: int) -> None:
    for at in range(size):
        mem[target + at] = mem[start + mem[indexes + at]]


def takes_from_the_front(start: int, indexes: int, size: int) -> int:
    """Whether a part passes over no member that is equal to a later one that it takes."""
    for at in range(size):
        taken = 0
        for earlier in range(mem[indexes + at]):
            if mem[indexes + taken] == earlier:
                taken += 1
            elif mem[start + earlier] == mem[start + mem[indexes + at]]:
                return 0
    return 1
