"""`step(state)` gives every successor."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterator, Sequence

from fpsem.deadline import Deadline
from fpsem.ir.program import Constant, Instruction, Kind
from fpsem.limits import MAX_CALL_DEPTH
from fpsem.machine.state import End, Frame, State, Step, Values
from fpsem.semantics.calls import call_outside
from fpsem.semantics.choices import Chooser, differ, two_members_differ
from fpsem.semantics.effects import Effects, Value
from fpsem.semantics.executor import Executor
from fpsem.semantics.inputs import World, constant_lanes
from fpsem.semantics.store import Store
from fpsem.solve.engines import Engines
from fpsem.spec.link import Program
from fpsem.spec.reading import Reading
from fpsem.spec.values import Lane, Lanes
from fpsem.terms.evaluate import Model
from fpsem.terms.logic import and_, any_of, not_, truth
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import FALSE, TRUE, Term, age, constant, postorder

# A step's choices become separate successors up to this many bits. Wider ones stay open.
_ENUMERATED_BITS = 8


class Machine:
    def __init__(
        self,
        reading: Reading,
        program: Program,
        engines: Engines,
        world: World | None = None,
        environment: Model | None = None,
        choice: int | None = None,
    ) -> None:
        """Without an `environment`, what it would settle stays open, as a choice does.

        With `choice`, it makes only the execution in which every bit of every choice is that.
        """
        self.engines = engines
        self.environment = environment
        self.met: set[Term] = set()  # the parts of it that some execution has read
        self.chooser = Chooser(self._has_several, choice)
        self._specialised: dict[Term, Term] = {}
        self.executor = Executor(reading, program, world or World(), self.chooser, explain=True)

    def until(self, deadline: Deadline) -> Machine:
        """The same machine, for further questions about its states, with another deadline."""
        other = copy.copy(self)
        other.engines = self.engines.until(deadline)
        return other

    def start(self, arguments: Sequence[Constant]) -> list[State]:
        """The states after the arguments have met their attributes."""
        function = self.executor.program.entry
        effects = self.executor.start()
        known = len(self.chooser.origins)
        lanes = [constant_lanes(argument, self.chooser) for argument in arguments]
        values = self.executor.enter(function, lanes, 0, effects, effects.activation)
        state = State(
            (Frame(effects.activation, function.blocks[0], 0, Values(values), {}),),
            TRUE,
            effects.store,
        )
        return list(
            self._conclude(state, None, None, effects, known, False, lambda state, _: [state])
        )

    def step(self, state: State, enumerate_choices: bool = True) -> list[State]:
        """A final state has no successors."""
        if state.end:
            return []
        executor, frame = self.executor, state.frames[-1]
        instruction = frame.instruction
        effects = Effects(frame.activation, state.store)
        known = len(self.chooser.origins)
        if instruction.kind is Kind.PHI:
            arriving = instruction.operands[instruction.labels.index(frame.came_from)]
            operands, number = executor.read(instruction, [arriving], frame.incoming, effects)
        else:
            operands, number = executor.read(
                instruction, instruction.operands, frame.values, effects
            )

        def define(state: State, lanes: Lanes) -> list[State]:
            return [_define(state, Value(lanes, number))]

        proceed: Callable[[State, Lanes], list[State]] = define
        if instruction.kind is Kind.BRANCH:
            taken = executor.branch(instruction, operands, effects)
            lanes: Lanes = tuple(map(Lane, taken.values()))
            proceed = lambda state, lanes: self._jump(state, dict(zip(taken, lanes, strict=True)))  # noqa: E731
        elif instruction.kind is Kind.RETURN:
            lanes = executor.leave(instruction, operands, effects)
            if len(state.frames) == 1:
                proceed = _finish
            else:
                state = state._replace(frames=state.frames[:-1])
                lanes = executor.finish_call(
                    state.frames[-1].instruction, lanes, frame.arguments, effects
                )
        elif instruction.kind is Kind.CALL and executor.callee(instruction).blocks:
            callee, lanes = executor.callee(instruction), ()
            inner, values = executor.activate(instruction, operands, number, effects)
            entered = Frame(
                inner, callee.blocks[0], 0, Values(values), {}, arguments=tuple(operands)
            )
            proceed = lambda state, _: [_call(state, entered)]  # noqa: E731
        elif instruction.kind is Kind.CALL:
            return [
                successor
                for way, lanes in call_outside(executor, instruction, operands, effects)
                if (part := self._assuming(state, self._in_environment([way.condition])[0]))
                for successor in self._conclude(part, instruction, lanes, way, known, False, define)
            ]
        else:
            lanes = executor.operate(instruction, operands, effects)
        return list(
            self._conclude(state, instruction, lanes, effects, known, enumerate_choices, proceed)
        )

    def _conclude(
        self,
        state: State,
        instruction: Instruction | None,
        lanes: Lanes | None,
        effects: Effects,
        known: int,
        enumerate_choices: bool,
        proceed: Callable[[State, Lanes], list[State]],
    ) -> Iterator[State]:
        """Split on the step's choices, and then on the ways in which it can end."""
        shown = instruction and instruction.kind is not Kind.BRANCH and (lanes or instruction.name)
        function, depth = effects.activation.function, len(state.frames)
        if lanes is not None and _is_settled(lanes, effects, state.store):
            rules = tuple([each for each in effects.fired if each[1] is TRUE])
            record = Step(
                state.last, function, depth, instruction, lanes if shown else None, rules, ()
            )
            yield from proceed(State(*state[:4], record), lanes)
            return
        sent = effects.event.arguments if effects.event else ()
        ub = self._for_some_pick(self._in_environment([effects.ub])[0])
        ends = [
            (End.UB, ub),
            (End.UNMODELLED, effects.unmodelled),
            (End.NEVER_RETURNS, effects.never_returns),
        ]
        groups = [
            [term for lane in lanes or () for term in lane],
            [term for lane in sent for term in lane],
            [condition for _, condition in ends] + [effects.store.status],
            [condition for _, condition in effects.fired],
        ]
        groups = [self._in_environment(group) for group in groups]
        origins = self.chooser.origins
        made = set(itertools.islice(reversed(origins), len(origins) - known))
        roots = (term for group in groups[:3] for term in group)
        used = postorder(roots, _Older(min(map(age, made)))) if made else []
        choices = [term for term in used if term in made and not origins[term].is_pick]
        seen = set()
        # A choice that has gone into memory stays open.
        enumerate_choices &= effects.store.memory is state.store.memory
        for chosen in _assignments(choices, enumerate_choices):
            replaced = dict(chosen)
            result, arguments, conditions, fired = (
                substitute_all(group, replaced) if chosen else group for group in groups
            )
            outcome = (_paired(result), _paired(arguments), *conditions)
            if outcome in seen:
                continue
            seen.add(outcome)
            rules = tuple(
                (rule, when)
                for (rule, _), when in zip(effects.fired, fired, strict=True)
                if when is not FALSE
            )
            decisions = tuple(
                (origins[choice].rule, chosen.get(choice, choice)) for choice in choices
            )
            record = Step(
                state.last,
                function,
                depth,
                instruction,
                _paired(result) if shown else None,
                rules,
                decisions,
            )
            sent_now = (
                (effects.event._replace(arguments=_paired(arguments)),) if effects.event else ()
            )
            after = state._replace(
                store=effects.store._replace(status=conditions[-1]),
                events=state.events + sent_now,
                last=record,
            )
            for (end, _), condition in zip(ends, conditions, strict=False):
                if ended := self._assuming(after, condition):
                    yield ended._replace(end=end)
                if not (going_on := self._assuming(after, not_(condition))):
                    break
                after = going_on
            else:
                yield from proceed(after, _paired(result))

    def _jump(self, state: State, taken: dict[str, Lane]) -> list[State]:
        frame = state.frames[-1]
        loops = self.executor.loops(frame.activation.function)
        options = {label: self._assuming(state, lane.term) for label, lane in taken.items()}
        possible = {label: option for label, option in options.items() if option}
        successors = []
        for label, option in possible.items():
            trips = loops.follow(
                frame.trips, frame.block.label, label, possible, self.executor.world.loop_limit
            )
            if trips is None:
                successors.append(option._replace(end=End.CUT_OFF))
                continue
            moved = frame._replace(
                block=loops.blocks[label],
                position=0,
                values=Values({name: frame.values[name] for name in loops.live[label]}),
                trips=trips,
                came_from=frame.block.label,
                incoming=frame.values,
            )
            successors.append(option._replace(frames=(*state.frames[:-1], moved)))
        return successors

    def _assuming(self, state: State, condition: Term) -> State | None:
        """The part of a state in which `condition` holds, if there is one."""
        if condition.op == "constant":
            return state if condition is TRUE else None
        joined = and_(state.condition, condition)
        atom = condition.args[0] if condition.op == "not" else condition
        if atom.op == "variable" and atom not in postorder([state.condition]):
            return state._replace(condition=joined)
        return None if self.engines.satisfy(joined) is None else state._replace(condition=joined)

    def _in_environment(self, terms: list[Term]) -> list[Term]:
        if self.environment is None:
            return terms
        keep = self.chooser.origins.__contains__
        return self.environment.specialise(terms, keep, self.met, self._specialised)

    def _is_closed(self, term: Term) -> bool:
        """Whether picks are all that is open in it."""
        origins = self.chooser.origins
        return all(
            part in origins and origins[part].is_pick
            for part in postorder([term])
            if part.op in ("variable", "function")
        )

    def _for_some_pick(self, condition: Term) -> Term:
        if condition is FALSE:
            return FALSE
        if self._is_closed(condition):
            return truth(self.engines.satisfy(condition))
        return self.chooser.fix([Lane(condition)], "ub")[0].term

    def _has_several(self, chooser: Chooser, lanes: Sequence[Lane]) -> Term:
        difference = any_of(map(differ, lanes, chooser.pick_again(lanes)))
        if self._is_closed(difference):
            return truth(self.engines.satisfy(difference))
        return two_members_differ(chooser, lanes)


class _Older:
    """The terms that were made before one, and so cannot mention it."""

    def __init__(self, age: int) -> None:
        self.age = age

    def __contains__(self, term: object) -> bool:
        return isinstance(term, Term) and term.id < self.age


def _is_settled(lanes: Lanes, effects: Effects, before: Store) -> bool:
    """Whether a step does no more than give constants, as most steps of a long run do."""
    return (
        effects.ub is effects.unmodelled is effects.never_returns is FALSE
        and effects.event is None
        and effects.store == before
        and all(when.op == "constant" for _, when in effects.fired)
        and all(
            term.op == "constant" and (poison is FALSE or (poison is TRUE and not term.data))
            for term, poison in lanes
        )
    )


def _assignments(choices: list[Term], wanted: bool) -> Iterator[dict[Term, Term]]:
    if not wanted or sum(choice.width for choice in choices) > _ENUMERATED_BITS:
        choices = []
    options = [
        [constant(choice.sort, value) for value in range(1 << choice.width)] for choice in choices
    ]
    for values in itertools.product(*options):
        yield dict(zip(choices, values, strict=True))


def _paired(terms: list[Term]) -> Lanes:
    """Lanes again, with the bits under a poison cleared so that equal lanes compare equal."""
    return tuple(
        Lane(constant(term.sort, 0) if poison is TRUE else term, poison)
        for term, poison in zip(terms[::2], terms[1::2], strict=True)
    )


def _define(state: State, value: Value) -> State:
    frame = state.frames[-1]
    name = frame.instruction.name
    values = frame.values if name is None else frame.values.with_value(name, value)
    # Twice as quick as `_replace`, and this is most of what a long run does.
    advanced = Frame(frame.activation, frame.block, frame.position + 1, values, *frame[4:])
    return State((*state.frames[:-1], advanced), *state[1:])


def _call(state: State, frame: Frame) -> State:
    if len(state.frames) >= MAX_CALL_DEPTH:
        return state._replace(end=End.CUT_OFF)
    return state._replace(frames=(*state.frames, frame))


def _finish(state: State, lanes: Lanes) -> list[State]:
    return [state._replace(end=End.RETURNED, result=lanes)]
