"""Type-checks rules by running them on variables, at the types of each op's examples."""

from __future__ import annotations

import time
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from typing import Any

from fpsem import limits
from fpsem.errors import InputError
from fpsem.ir.program import Attribute, Function, SubnormalMode
from fpsem.ir.types import BOOLEAN, IntType, lane_types
from fpsem.numerics.formats import HALF
from fpsem.semantics.application import Application
from fpsem.semantics.builtins import BUILTINS
from fpsem.semantics.choices import Chooser, two_members_differ
from fpsem.semantics.environment import Environment
from fpsem.semantics.executor import Executor
from fpsem.semantics.facts import facts_about
from fpsem.semantics.inputs import World, any_value, argument, constant_lanes
from fpsem.semantics.memory.builtins import MEMORY
from fpsem.semantics.pure_builtins import CONSTANTS
from fpsem.semantics.store import Store
from fpsem.semantics.tensors.builtins import TENSOR
from fpsem.spec.changes import affected_names
from fpsem.spec.compiler import compile_spec, read_entries
from fpsem.spec.defaults import Entries, supply
from fpsem.spec.examples import Example, examples_of
from fpsem.spec.link import Program, link
from fpsem.spec.model import Op, Rule, Spec
from fpsem.spec.reading import Reading, check_setting, profile_policies
from fpsem.spec.values import Lane, Lanes, sort_of
from fpsem.spec.watching import WatchedReading
from fpsem.terms.term import ROUNDING_SORT, intern, variable


def compile_and_check(
    files: Mapping[str, str], folder: str, built_in: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """`files` maps each path to its text, as `built_in` does for a spec that is well typed."""
    known = _built_in_entries(tuple(built_in.items())) if built_in else {}
    entries = known if known and built_in == files else read_entries(files, folder)
    if known and entries is not known:
        supply(entries, known)
    compiled = compile_spec(entries, {*BUILTINS, *CONSTANTS, *MEMORY, *TENSOR})
    check_spec(Spec(compiled), affected_names(entries, known, compiled["documents"]))
    return compiled


@lru_cache(maxsize=1)
def _built_in_entries(files: tuple[tuple[str, str], ...]) -> Entries:
    """Reading them takes far longer than compiling a small spec. Nothing changes them."""
    return read_entries(dict(files), "the built-in spec")


def check_spec(spec: Spec, only: Container[str] | None = None) -> set[str]:
    """Raise InputError at the first fault. Return the ids of the rules that were run.

    `only` names the ops and real functions to check.
    """
    _check_policies(spec)
    checker = _Checker(spec)
    for op in spec.ops.values():
        if only is None or op.name in only:
            checker.check_op(op)
    for function in spec.functions.values():
        if only is not None and function.name not in only:
            continue
        sorts = [32 if name == "n" else HALF for name in function.parameters]
        arguments = map(variable, [*sorts, ROUNDING_SORT], [*function.parameters, "mode"])
        facts_about(checker.base, intern("real", HALF, tuple(arguments), function.name))
        checker.reached.update(fact.id for fact in function.facts)
    return checker.reached


def _check_policies(spec: Spec) -> None:
    header = spec.header
    for stage in spec.stages.values():
        if stage.name not in header["stages"]:
            raise InputError(f"stage '{stage.name}' is not in the spec's `stages`", stage.location)
    for policy in spec.policies.values():
        for name, value in policy.under.items():
            check_setting(spec, name, value, policy.location)
    for profile in spec.profiles.values():
        for name, value in profile.policies.items():
            check_setting(spec, name, value, profile.location)
        for name in spec.policies.keys() - profile_policies(spec, profile.name).keys():
            raise InputError(f"profile '{profile.name}' does not set '{name}'", profile.location)
    rules = [rule for stage in spec.stages.values() for rule in stage.rules]
    for rule in rules + [rule for op in spec.ops.values() for rule in op.before + op.rules]:
        for name, readings in rule.policy.items():
            for value in readings:
                check_setting(spec, name, value, rule.location)


class _Checker:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.base = Reading(spec)
        self.reached: set[str] = set()
        self._stage_policies = {
            name for stage in spec.pipeline for rule in stage.rules for name in rule.policy
        }
        self._checked: set[object] = set()

    def check_op(self, op: Op) -> None:
        for example in examples_of(op):
            for name, value in example.policies.items():
                check_setting(self.spec, name, value, op.location)
            instruction = example.instruction
            for name in instruction.flags - set(op.flags):
                raise InputError(f"an example has the flag '{name}', but not the op", op.location)
            types = (*(operand.type for operand in instruction.operands), instruction.type)
            # Ops that share their rules need one check between them.
            identity = (op.before + op.rules)[-1].id, op.traits, types
            for attributes in _variations(op, instruction.attributes):
                if self._is_new(identity, *sorted(attributes.items())):
                    self._under_every_reading(op, example, attributes)

    def _is_new(self, *key: object) -> bool:
        new = key not in self._checked
        self._checked.add(key)
        return new

    def _under_every_reading(
        self, op: Op, example: Example, attributes: Mapping[str, Attribute]
    ) -> None:
        own = {name for rule in op.before + op.rules for name in rule.policy}
        pending: list[dict[str, str]] = [{}]
        while pending:
            changes = pending.pop()
            for name in self._run(op, example, attributes, changes):
                # The stages are the same for every op with the same traits.
                shared = name in self._stage_policies and name not in own
                owner = op.traits if shared else op.rules[-1].id
                if self.spec.policies[name].form != "number" and self._is_new(owner, name):
                    readings = self.spec.policies[name].readings
                    others = [value for value in readings if value != self.base.policies[name]]
                    pending += [{**changes, name: value} for value in others]

    def _run(
        self, op: Op, example: Example, attributes: Mapping[str, Attribute], changes: dict[str, str]
    ) -> list[str]:
        reading = WatchedReading(self.spec, policies=changes)
        types = tuple(operand.type for operand in example.instruction.operands)
        operands = [
            tuple(
                Lane(variable(sort_of(scalar), f"{i}.{j}"), variable(1, f"{i}.{j} is poison"))
                for j, scalar in enumerate(lane_types(type))
            )
            for i, type in enumerate(types)
        ]
        modes = {"default": SubnormalMode("dynamic", "dynamic")}
        environment = Environment(Function(op.name, op.location, subnormal_modes=modes))
        chooser, store = Chooser(two_members_differ), None
        if self.spec.roles.get("memory") in op.traits:
            operands, store = in_memory(reading, example, chooser)
        plain = self.spec.roles.get("plain-callee")
        flags = frozenset(op.flags) | ({plain} if changes and plain else set())
        application = Application(reading, chooser, environment, flags, attributes, True, store)
        application.stop_at = time.thread_time() + limits.MAX_RULE_CHECK_SECONDS
        effect = application.run(op, operands, types, example.instruction.type)
        fired: tuple[tuple[Rule, object], ...] = effect.fired
        self.reached.update(rule.id for rule, _ in fired)
        return list(reading.consulted)


def program_in_memory(spec: Spec, example: Example) -> Program:
    """It has memory even if it names no pointer."""
    program = link(spec, example.module, example.function)
    return program._replace(outside=program.outside._replace(has_pointers=True))


def in_memory(reading: Reading, example: Example, chooser: Chooser) -> tuple[list[Lanes], Store]:
    """Arbitrary operands, but for integers, which may have to be known."""
    executor = Executor(reading, program_in_memory(reading.spec, example), World(), chooser)
    effects = executor.start()
    operands = [
        constant_lanes(given, chooser)
        if isinstance(given.type, IntType) and given.type != BOOLEAN
        else any_value(argument(position), given.type, World(gives_undef=False), chooser)
        for position, given in enumerate(example.arguments)
    ]
    executor.enter(example.function, operands, 0, effects, effects.activation)
    return operands, effects.store


def _variations(op: Op, given: Mapping[str, Attribute]) -> Iterator[Mapping[str, Attribute]]:
    yield given
    for name, declared in op.attributes.items():
        if declared.get("type") == "boolean":
            yield from ({**given, name: value} for value in (False, True))
