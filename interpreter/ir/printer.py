"""Prints the IR, so that a pass can be judged by reading its output."""

from collections.abc import Iterator, Sequence

from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode


def show_expr(value: Expr) -> str:
    if value.op == "const":
        return str(value.number)
    if value.op == "local":
        return f"v{value.number}"
    parts = [
        f"({show_expr(arg)})" if len(arg.args) == 2 and value.op != "load" else show_expr(arg) for arg in value.args
    ]
    if value.op == "load":
        return f"[{parts[0]}]"
    if value.op == "select":
        return f"select({', '.join(map(show_expr, value.args))})"
    return f" {value.op} ".join(parts) if len(parts) == 2 else f"{value.op} {parts[0]}"


def _head(instruction: Instruction) -> str:
    args, number = [show_expr(arg) for arg in instruction.args], instruction.number
    match instruction.op:
        case "set":
            return f"v{number} = {args[0]}"
        case "store":
            return f"[{args[0]}] = {args[1]}"
        case "call":
            return f"v{number} = {instruction.name}({', '.join(args)})"
        case "block" | "loop" | "break" | "continue":
            return f"{instruction.op} L{number}"
        case "fail" | "note":
            return f"{instruction.op} #{number} {', '.join(args)}".rstrip()
        case "observed":
            return f"observed {Mode(number).name.lower()}"
    return f"{instruction.op} {', '.join(args)}".rstrip()


def _lines(body: Sequence[Instruction], indent: str, with_lines: bool) -> Iterator[str]:
    for instruction in body:
        source = f"  ; line {instruction.span.line}" if with_lines and instruction.span else ""
        yield indent + _head(instruction) + source
        yield from _lines(instruction.body, indent + "  ", with_lines)
        if instruction.otherwise:
            yield indent + "else"
            yield from _lines(instruction.otherwise, indent + "  ", with_lines)


def show(function: Function, with_lines: bool = False) -> str:
    parameters = ", ".join(f"v{index}" for index in range(function.parameters))
    return "\n".join([f"function {function.name}({parameters})", *_lines(function.body, "  ", with_lines)])
