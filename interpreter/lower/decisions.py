"""Lowers the statements that wait for a move: a player's choice, a roll, a shuffle."""

from collections.abc import Callable

from patamat.dsl import limits
from patamat.dsl.model.moves import Move
from patamat.dsl.model.statements import Choose, Decision, Part, Roll, Shuffle
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import binding_of
from patamat.interpreter.abi.layout import none_of
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, Instruction, Mode, Operand, all_of, any_of, load
from patamat.interpreter.kernel import items, journal, offers
from patamat.interpreter.kernel.chance import below
from patamat.interpreter.lower import barring, candidates, drawing, secrecy, telling
from patamat.interpreter.lower.call_graph import is_interrupted
from patamat.interpreter.lower.duplicate_spellings import tells_apart
from patamat.interpreter.lower.effects import conceal
from patamat.interpreter.lower.flow import Flow, names_used
from patamat.interpreter.lower.leaves import variable_at
from patamat.interpreter.lower.packing import Packing, needs, unpack
from patamat.interpreter.lower.spelling import move_number
from patamat.interpreter.lower.values import Consume


def _decide(
    f: Flow,
    statement: Decision,
    actor: Operand,
    me: Expr,
    count_moves: Callable[[], Expr],
    nth: Callable[[Expr], Expr],
    offer_all: Callable[[Expr], None],
    no_move: int,
    draw: Callable[[], Expr] | None = None,
) -> Expr:
    """Gives the chosen move's payload, or leaves the label `no_move`. A playout picks at random, with no pause.

    With `draw`, it need not count the moves for that.
    """
    b, layout = f.b, f.layout
    choice = b.variable(0)
    with b.loop() as label:
        if draw:
            with b.when(load(layout.auto)):
                b.set(choice, draw())
                b.leave_if(choice.eq(drawing.NO_MOVE), no_move)
                b.increase(layout.auto, -1)
                b.leave(label)
        with b.block() as offered:
            if isinstance(statement, Choose):  # so what a playout meets does not depend on where its slices end
                is_unlisted = b.variable(all_of(load(layout.auto).eq(0), load(layout.unlisted).ne(0)))
                with b.observed(Mode.TRACE):
                    b.set(is_unlisted, 0)
                b.leave_if(is_unlisted, offered)
            count = b.keep(count_moves())
            b.leave_if(count.eq(0), no_move)
            if not draw:
                with b.when(load(layout.auto)):
                    b.increase(layout.auto, -1)
                    b.set(choice, nth(f.kernel(below, count)))
                    b.leave(label)
            b.store(layout.actor, actor)
            b.store(layout.paused_for, me)
            layout.decisions.append(statement)
            b.store(layout.decision, len(layout.decisions))
            f.kernel(offers.begin_offers)
            offer_all(count)
        b.emit(Instruction("pause"))
        b.set(choice, load(layout.choice))
        b.leave_if(load(layout.redo).eq(0), label)
    b.store(layout.work, limits.WORK)
    f.changed()
    return choice


def _viewers(f: Flow, secret: bool, me: Expr) -> Operand:
    return ONE << me if secret else f.layout.everyone


def choose(f: Flow, statement: Choose) -> None:
    menu, b = statement.menu, f.b
    me, packing = f.value(statement.player), Packing(menu)
    search = candidates.candidates_function(f, menu, packing)
    draw = drawing.draw_function(f, menu, packing, search)

    def searched(write: Callable[[], Expr], nothing: int) -> Expr:
        barring.forget(f, menu)
        found = b.keep(write())
        with b.observed(Mode.TRACE), b.when(found.eq(nothing)):
            barring.tell(f, statement, me)
            telling.no_move(f, statement, me)
        return found

    def offer_all(count: Expr) -> None:
        candidates.offer_candidates(f, menu, packing, count)
        barring.tell(f, statement, me)
        telling.ask(f, statement.questions, me)

    with b.block() as done:
        chosen = _decide(
            f,
            statement,
            me,
            me,
            lambda: searched(lambda: candidates.count_moves(f, menu, search), 0),
            lambda index: candidates.nth_move(f, menu, packing, index),
            offer_all,
            done,
            (lambda: searched(lambda: b.call(draw, *f.passed(menu.parameters)), drawing.NO_MOVE)) if draw else None,
        )
        if f.layout.has_secrets:
            _enter_choice(f, statement, packing, me, chosen)
        for index, move in enumerate(menu.moves):
            with b.when(packing.move.of(chosen).eq(index) if index < len(menu.moves) - 1 else 1):
                with b.observed(Mode.TRACE):
                    number = b.call(candidates.number_function(f, menu, packing), *f.passed(menu.parameters), chosen)
                    b.note(f.site("move", origin=move.origin), me, number, _viewers(f, move.spelling.secret, me))
                make(f, move, statement.effects[index], packing, chosen)
                b.leave(done)


def _enter_choice(f: Flow, statement: Choose, packing: Packing, me: Expr, chosen: Expr) -> None:
    """The others cannot tell one secret move from another, so they lose track at each if any can pause."""
    menu = statement.menu
    secret = [index for index, move in enumerate(menu.moves) if move.spelling.secret]
    with secrecy.journalled(f):
        is_secret = f.b.keep(any_of(ZERO, *(packing.move.of(chosen).eq(index) for index in secret)))
        number = f.b.call(candidates.number_function(f, menu, packing), *f.passed(menu.parameters), chosen)
        f.kernel(journal.enter_move, me, number, is_secret)
        if any(f.calls.bears_on_pauses(statement.effects[index]) for index in secret):
            with f.b.when(is_secret):
                secrecy.followed_only_by(f, ONE << me)


def make(f: Flow, move: Move, part: Part, packing: Packing, chosen: Expr) -> None:
    effect = [part]
    needed = needs(move, (), names_used(effect))
    lasting = is_interrupted(effect) and any(
        line.binding in needed and not line.binding.type.single for line in move.namings
    )

    def keep(binding: Binding) -> None:
        if lasting:
            f.onto_stack(binding)

    with f.stack_space(effect, lasting):
        unpack(f, packing, move, chosen, needed, keep)
        if move.spelling.secret:
            f.run_discreetly(effect, lambda: ONE)
        else:
            f.run(effect)


def _first_alike(f: Flow, drawn: Expr, number: Callable[[Expr], Expr], each: Callable[[Consume], None]) -> Expr:
    """Of chance's moves that are spelt alike, play can make only the first, and so must a playout."""
    first = f.b.variable(drawn)
    wanted = f.b.keep(number(f.b.keep(drawn)))
    with f.b.block() as found:

        def try_one(one: Expr) -> None:
            with f.b.when(number(one).eq(wanted)):
                f.b.set(first, one)
                f.b.leave(found)

        each(try_one)
    return first


def roll(f: Flow, statement: Roll) -> None:
    b, die, face, spelling = f.b, statement.die, statement.face, statement.spelling
    me, faces = f.value(statement.player), f.unit.tabulate(statement.faces)
    listed = []

    def count_faces() -> Expr:
        listed.append(f.listed(faces))
        if not faces.type.certain:
            with b.when(listed[0].length.eq(0)):
                b.store(variable_at(f, die), none_of(die.type.sort))
        if any(map(f.unit.may_fail, spelling.fields)):  # a playout spells nothing, but must fail where play does
            f.each_listed(listed[0], faces.type.most, number)
        return listed[0].length

    def number(one: Expr) -> Expr:
        f.bind(face, one)
        return move_number(f, spelling)

    def face_at(index: Expr) -> Expr:
        drawn = load(listed[0].start + index)
        if face in map(binding_of, spelling.fields) and tells_apart(f.world, face.type):
            return drawn
        return _first_alike(f, drawn, number, lambda consume: f.each_listed(listed[0], faces.type.most, consume))

    def offer_one(one: Expr) -> None:
        f.kernel(offers.offer, number(one), one)

    def offer_all(_: Expr) -> None:
        f.each_listed(listed[0], faces.type.most, offer_one)
        telling.ask(f, statement.questions, me)

    with b.block() as no_faces:
        rolled = _decide(
            f,
            statement,
            0,
            me,
            count_faces,
            face_at,
            offer_all,
            no_faces,
        )
        viewers = conceal(f, die, f.b.keep(0), me)
        with b.observed(Mode.TRACE):
            b.note(f.site("roll", origin=statement.origin), me, number(rolled), viewers)
        if f.layout.has_secrets:
            with secrecy.journalled(f):
                f.kernel(journal.enter_move, me, number(rolled), int(spelling.secret))
        b.store(variable_at(f, die), rolled)  # only now, since its spelling may speak of the roll before
        if rolls := f.world.variables.get(f"#rolls of {die.name}"):
            at = variable_at(f, rolls)
            with b.when(load(at) >= rolls.holds):
                b.copy(at + 1, at + 2, rolls.holds - 1)
                b.increase(at, -1)
            b.increase(at)
            b.store(at + load(at), rolled)
            conceal(f, rolls, f.b.keep(0), me)


def shuffle(f: Flow, statement: Shuffle) -> None:
    """Each card that chance picks goes to the bottom, so the first picked ends on top."""
    b, layout, spellings = f.b, f.layout, f.unit.spellings
    me, place = f.value(statement.player), f.value(statement.place)
    left = b.variable(f.kernel(items.forget_order, place))
    b.note(f.site("shuffle"), place)

    def number(card: Expr) -> Expr:
        f.bind(spellings.shuffled, card)
        return move_number(f, spellings.shuffle)

    def each_left(consume: Consume) -> None:
        card = b.variable(load(place + layout.first + layout.card_lists))
        with b.count(0, left):
            consume(card)
            b.set(card, load(card + layout.next))

    def card_at(index: Expr) -> Expr:
        drawn = f.kernel(items.card_at, place, index)
        return drawn if tells_apart(f.world, spellings.shuffled.type) else _first_alike(f, drawn, number, each_left)

    def offer_all(_: Expr) -> None:
        each_left(lambda card: f.kernel(offers.offer, number(card), card))

    with b.loop() as shuffled:
        card = _decide(f, statement, 0, me, lambda: left, card_at, offer_all, shuffled)
        with b.observed(Mode.TRACE):
            b.note(f.site("picked"), me, number(card))
        f.kernel(items.unlink, card, layout.card_lists)
        f.kernel(items.link_last, card, place, layout.card_lists)
        b.set(left, left - 1)
