"""Prints the IR as WebAssembly text. A slot of the IR's memory is eight bytes of the module's."""

from array import array
from collections.abc import Sequence

from patamat.interpreter.ir.nodes import TESTS, Expr, Function, Instruction, Program, is_slight, split_constant

_PAGE_SLOTS = 8192
_MOST_SELECTS = 3
_LABELS = {"break": "$end", "continue": "$top"}
_OPS = {
    **{"+": "add", "-": "sub", "*": "mul", "//": "div_u", "%": "rem_u", "&": "and", "|": "or", "^": "xor"},
    **{"<<": "shl", ">>": "shr_u", "==": "eq", "!=": "ne", "<": "lt_s", "<=": "le_s"},
    **{"lowest_bit": "ctz", "bit_count": "popcnt"},
}


def module_text(program: Program) -> str:
    pages = program.slots // _PAGE_SLOTS + 1
    parts = [f'(module (memory (export "memory") {pages} {pages})']
    for address, slots in program.data.items():
        packed = array("Q", [slot & (2**64 - 1) for slot in slots]).tobytes()
        parts.append(f'(data (i32.const {8 * address}) "' + ("\\" + packed.hex("\\") if packed else "") + '")')
    parts += [_function(function, program) for function in program.functions]
    parts += [f'(export "{name}" (func ${name}))' for name in program.exports]
    return "\n".join(parts) + ")"


def _function(function: Function, program: Program) -> str:
    own = function.locals - function.parameters
    out = [f"(func ${function.name} (param{' i64' * function.parameters}) (result i64) (local{' i64' * own})"]
    out.append("(local $test i32)")
    _body(function.body, out, program)
    return "\n".join(out) + ")"


def _bytes(address: Expr) -> str:
    return f"{_value(address)} i32.wrap_i64 i32.const 3 i32.shl"


def _never_negative(value: Expr) -> bool:
    """Addresses are built from ids, counts and other addresses; only a difference can fall below zero."""
    if value.op in ("+", "*"):
        return all(map(_never_negative, value.args))
    return value.op != "-" and value.number >= 0


def _address(address: Expr) -> tuple[str, str]:
    varying, constant = split_constant(address)
    if varying is None:
        return "i32.const 0", f"offset={8 * constant}"
    if constant > 0 and _never_negative(varying):
        return _bytes(varying), f"offset={8 * constant}"
    return _bytes(address), ""


def _value(value: Expr) -> str:
    op, args = value.op, value.args
    if op == "const":
        return f"i64.const {value.number}"
    if op == "local":
        return f"local.get {value.number}"
    if op == "load":
        base, offset = _address(args[0])
        return f"{base} i64.load {offset}"
    if op in TESTS:
        return f"{_test(value)} i64.extend_i32_u"
    if op == "select":
        return f"{_value(args[1])} {_value(args[2])} {_test(args[0])} select"
    if op == "unsigned":
        return _value(args[0])
    if op == "highest_bit":
        return f"{_value(args[0])} i64.clz i64.const 63 i64.xor"
    if op == "&~":
        return f"{_value(args[0])} {_value(args[1])} i64.const -1 i64.xor i64.and"
    return f"{' '.join(map(_value, args))} i64.{_OPS[op]}"


def _test(value: Expr) -> str:
    op, args = value.op, value.args
    if op == "not":
        return f"{_test(args[0])} i32.eqz"
    if op in ("and", "or") and is_slight(args[1]):
        return f"{_test(args[0])} {_test(args[1])} i32.{op}"
    if op == "and":
        return f"{_test(args[0])} if (result i32) {_test(args[1])} else i32.const 0 end"
    if op == "or":
        return f"{_test(args[0])} if (result i32) i32.const 1 else {_test(args[1])} end"
    if op in TESTS:
        return f"{_value(args[0])} {_value(args[1])} i64.{_OPS[op]}"
    return f"{_value(value)} i64.const 0 i64.ne"


def _jump(test: Expr, when: bool, target: int | str) -> str:
    """Goes to the label, or leaves the block so many levels out, if the test comes out as `when`."""
    if test.op == "not":
        return _jump(test.args[0], not when, target)
    if test.op not in ("and", "or"):
        return f"{_test(test)} {'' if when else 'i32.eqz '}br_if {target}"
    left, right = test.args
    if (test.op == "or") == when:
        return f"{_jump(left, when, target)} {_jump(right, when, target)}"
    return (
        f"block {_jump(left, not when, 0)} {_jump(right, when, target + 1 if isinstance(target, int) else target)} end"
    )


def _as_selects(branch: Instruction) -> str | None:
    """A branch that only sets a local or two. Which way it goes is often hard to guess."""
    sides = branch.body, branch.otherwise
    if not 0 < len(sides[0]) + len(sides[1]) <= _MOST_SELECTS:
        return None
    if not all(each.op == "set" and is_slight(each.args[0]) for side in sides for each in side):
        return None
    code = [f"{_test(branch.args[0])} local.set $test"]
    for side, form in zip(sides, ("{new} {old}", "{old} {new}"), strict=True):
        for each in side:
            values = form.format(new=_value(each.args[0]), old=f"local.get {each.number}")
            code.append(f"{values} local.get $test select local.set {each.number}")
    return " ".join(code)


def _body(body: Sequence[Instruction], out: list[str], program: Program) -> None:
    for instruction in body:
        args, number = instruction.args, instruction.number
        match instruction.op:
            case "set":
                out.append(f"{_value(args[0])} local.set {number}")
            case "store":
                base, offset = _address(args[0])
                out.append(f"{base} {_value(args[1])} i64.store {offset}")
            case "copy":
                out.append(f"{' '.join(map(_bytes, args))} memory.copy")
            case "call":
                out.append(f"{' '.join(map(_value, args))} call ${instruction.name} local.set {number}")
            case "return":
                out.append(f"{_value(args[0])} return")
            case "fail":
                out.append(f"i32.const {8 * program.error_address} i64.const {number} i64.store unreachable")
            case "break" | "continue":
                out.append(f"br {_LABELS[instruction.op]}{number}")
            case "if" if instruction.body and instruction.body[0].op in _LABELS and not instruction.otherwise:
                out.append(_jump(args[0], True, f"{_LABELS[instruction.body[0].op]}{instruction.body[0].number}"))
            case "if" if selects := _as_selects(instruction):
                out.append(selects)
            case "if":
                out.append(f"{'block ' * bool(instruction.otherwise)}block {_jump(args[0], False, 0)}")
                _body(instruction.body, out, program)
                if instruction.otherwise:
                    out.append("br 1 end")
                    _body(instruction.otherwise, out, program)
                out.append("end")
            case "block":
                out.append(f"block $end{number}")
                _body(instruction.body, out, program)
                out.append("end")
            case _:
                out.append(f"block $end{number} loop $top{number}")
                _body(instruction.body, out, program)
                out.append(f"br $top{number} end end")
