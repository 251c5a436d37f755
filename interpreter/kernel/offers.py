"""The moves that a paused game offers. Those of one spelling are one move."""

from patamat.interpreter.kernel.prelude import game, mem


def forget_numbers() -> None:
    mem[game.numbers_seen] += 1


def first_with_number(number: int, index: int) -> int:
    """The index that this move number was first given with, since `forget_numbers`."""
    generation = mem[game.numbers_seen]
    slot = (number ^ (number >> 13) ^ (number >> 27)) & (game.hash_size - 1)
    while True:
        entry = game.numbers_seen + 1 + 3 * slot
        if mem[entry] != generation:
            mem[entry] = generation
            mem[entry + 1] = number
            mem[entry + 2] = index
            return index
        if mem[entry + 1] == number:
            return mem[entry + 2]
        slot = (slot + 1) & (game.hash_size - 1)


def begin_offers() -> None:
    mem[game.offers] = 0
    forget_numbers()


def offer(number: int, payload: int) -> None:
    """Chance offers a move once for each way to it, which makes its weight."""
    count = mem[game.offers]
    index = count if mem[game.keep_twins] and mem[game.actor] else first_with_number(number, count)
    if index < count:
        mem[game.offer_weights + index] += 1
        return
    mem[game.offer_numbers + count] = number
    mem[game.offer_weights + count] = 1
    mem[game.offer_payloads + count] = payload
    mem[game.offers] = count + 1


def offer_numbered(number: int) -> int:
    """The offer's index, or -1."""
    for index in range(mem[game.offers]):
        if mem[game.offer_numbers + index] == number:
            return index
    return -1
