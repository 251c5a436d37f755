"""Reads a definition that calls itself, again and again until the types of what it takes and gives have settled."""

from collections.abc import Callable, Sequence

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Assumption
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import NOTHING, Sort, Type
from patamat.dsl.model.values import Named, Recur, Recursive, Value
from patamat.dsl.parse.game_tree import Written


def is_within_itself(written: Written, scope: Scope) -> bool:
    """Only definitions may lie between, since anything else may have changed `me`."""
    if written.origin not in scope.within or written.origin not in scope.session.assumptions:
        return False
    return all(origin.kind == "definition" for origin in scope.within[scope.within.index(written.origin) :])


def again(written: Written, arguments: Sequence[Value], span: Span, scope: Scope) -> Value:
    assumed = scope.session.assumptions[written.origin]
    assumed.calls.append((span, [argument.type for argument in arguments]))
    if assumed.result.sort is Sort.NOTHING:
        return builders.NONE
    return Recur(assumed.result, written.origin, tuple(arguments), tuple(map(builders.ref, assumed.outside)), span)


def first_call(
    written: Written, arguments: Sequence[Value], read: Callable[[Sequence[Value]], Value], scope: Scope
) -> Value:
    origin, session = written.origin, scope.session
    names, types = [name.text for name in written.parameters.values()], [argument.type for argument in arguments]
    result, outside = NOTHING, tuple[Binding, ...]()
    for _ in range(limits.PASSES):
        parameters = tuple(map(Binding, names, types))
        around, assumed = session.assumptions, Assumption(result, outside, [])
        session.assumptions = {**around, origin: assumed}
        try:
            body = read(list(map(builders.ref, parameters)))
        finally:
            session.assumptions = around
        if not assumed.calls:  # it only lies on the way from another definition back to that one
            for parameter, argument in zip(parameters, arguments, strict=True):
                body = Named(body.type, argument, parameter, body)
            return body
        before = types, result, outside
        for span, given in assumed.calls:
            types = [_grown(*each, span, scope) for each in zip(types, given, names, strict=True)]
        result = _grown(result, body.type, origin.name, origin.span, scope)
        outside += tuple(sorted(body.free - {*parameters, *outside}, key=lambda binding: binding.name))
        if before == (types, result, outside):
            if result.sort is Sort.NOTHING:
                message = f"`{origin.name}` gives nothing but what it gets from itself."
                raise fault("circular", origin.span, f"{message} Say where it ends: `if ... then ... else ...`.")
            return Recursive(result, origin, tuple(arguments), parameters, builders.like(body, result))
    raise fault("too-large", origin.span, f"I cannot work out what sort of value `{origin.name}` gives.")


def _grown(old: Type, other: Type, name: str, span: Span, scope: Scope) -> Type:
    """A type that holds both. Whatever grows takes all the room that it could ever need."""
    session = scope.session
    if not session.compatible(old, other):
        message = (
            f"`{name}` is {session.describe(old)} at first, but {session.describe(other)} when it is called again."
        )
        raise fault("wrong-type", span, message)
    new = old.either(other)
    if old.sort is Sort.NOTHING or new == old:
        return new
    low, high = -limits.NUMBER if new.low < old.low else new.low, limits.NUMBER if new.high > old.high else new.high
    new = (new if new.things == old.things else session.widened(new))._replace(low=low, high=high)
    most = max(old.most, limits.HANDED_ON if new.most > max(old.most, 1) else 1)
    return new.counted(most, new.certain, new.distinct)
