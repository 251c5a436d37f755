"""Lowers a `let` of cells that are dear to list. They are listed only if the body needs more than their bits."""

from collections.abc import Callable

from patamat.dsl.model import builders
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import instructions
from patamat.interpreter.lower.bitsets import BitSets
from patamat.interpreter.lower.rewriting import is_dear
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Values


def as_bits(f: Values, binding: Binding, value: Value, write_body: Callable[[], None]) -> bool:
    """Gives whether it has written both. The body must not pause."""
    b, sets = f.b, BitSets(f)
    # Every use of a list that may be empty reads its length, and that is how a use is found below.
    plan = None if binding.type.single or value.type.certain or not is_dear(value) else sets.cells(value)
    if not plan:
        return False
    with b.captured() as flooding:
        bits = sets.variables(value.type, plan())
    with b.captured() as listing:
        f.name(binding, value)
    with b.captured() as gathering:
        sets.assign(bits, sets.gathered(builders.ref(binding)))
    f.named_bits[binding] = bits
    with b.captured() as body:
        write_body()
    del f.named_bits[binding]
    listed = f.bound[binding]
    assert isinstance(listed, Listed)
    read = {local for instruction in instructions(body) for argument in instruction.args for local in argument.locals()}
    if listed.length.op == "local" and listed.length.number not in read:
        b.code += flooding
    else:
        b.code += listing + (gathering if any(read.intersection(slot.locals()) for slot in bits) else [])
    b.code += body
    return True
