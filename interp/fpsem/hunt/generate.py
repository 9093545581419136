"""The functions that a hunt makes up: every small one in turn, and random larger ones."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from fpsem.hunt.builder import FLOATS, Builder, random_flags
from fpsem.hunt.constants import common_lanes
from fpsem.hunt.forms import VALUE_FLAGS
from fpsem.hunt.operators import Operator, is_immediate, operators_of
from fpsem.ir.program import Constant, Function, Operand, SubnormalMode
from fpsem.ir.types import Type, lane_types
from fpsem.spec.model import Spec
from fpsem.syntax.llvm import vocabulary
from fpsem.syntax.restrictions import needs_tensors

_SIZES = (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_ATTEMPTS = 40
_COMMON_CONSTANTS = 11
_CASTS = 12  # pairs of types to draw for each cast


class _Single(NamedTuple):
    """A function of one instruction."""

    operator: Operator
    flags: frozenset[str]
    constant: tuple[int, int] | None = None  # which operand, and which of the common constants
    repeats: bool = False  # operands of one type are the same parameter


class Generator:
    """Each function depends only on the seed and on its number."""

    def __init__(self, spec: Spec, language: str, seed: int) -> None:
        self._language, self._seed = language, seed
        everything = operators_of(spec, language)
        self._tosa = [each for each in everything if needs_tensors(each.op.name)]
        self._constrained = [each for each in everything if each.is_constrained]
        self._plain = [each for each in everything if each not in (*self._tosa, *self._constrained)]
        # With strictfp, only ops that move bits may stay as they are.
        self._strict = self._constrained + [
            each
            for each in self._plain
            if "math" not in each.op.traits and each.spelling != "library" and not _converts(each)
        ]

    @cached_property
    def _singles(self) -> list[_Single]:
        operators = sorted(self._plain, key=lambda each: -each.weight)
        operators += self._tosa + self._constrained
        flag_sets = (frozenset[str](), VALUE_FLAGS, frozenset(vocabulary.FAST_MATH))
        return [
            single
            for flags in flag_sets
            for operator in operators
            if not flags or (flags <= set(operator.flags) and not operator.is_constrained)
            for single in _singles_of(operator, flags)
        ]

    @cached_property
    def _pairs(self) -> list[tuple[Operator, Operator]]:
        pairs = itertools.product(self._plain, self._plain)
        return sorted(pairs, key=lambda pair: -pair[0].weight * pair[1].weight)

    @property
    def singles(self) -> int:
        return len(self._singles)

    def enumerated(self, number: int) -> Function | None:
        """Each op alone, and then each op of each op. None where the types cannot fit."""
        random = Random(f"{self._seed} enumerated {number}")
        if number < self.singles:
            return self._single(random, self._singles[number])
        outer, inner = self._pairs[(number - self.singles) % len(self._pairs)]
        return self._pair(random, outer, inner)

    def random(self, number: int) -> Function:
        random = Random(f"{self._seed} random {number}")
        special = self._tosa or self._strict
        builder = self._builder(random, special if random.random() < 0.08 else self._plain)
        builder.flags = random_flags(random) if random.random() < 0.6 else None
        if self._language == "llvm":
            builder.promises = random.random() < 0.06
            if random.random() < 0.06:
                output, input = random.choices(vocabulary.SUBNORMAL_MODES, k=2)
                builder.mode = SubnormalMode(output, random.choice((input, output)))
        is_vector = builder.operators is self._tosa or random.random() < 0.08
        type = builder.result_for(builder.draw(), is_vector)
        return builder.function(builder.value(type, random.choice(_SIZES)))

    def _builder(self, random: Random, operators: Sequence[Operator]) -> Builder:
        base = random.choices(FLOATS, (4, 4, 0 if operators is self._tosa else 1, 0.5))[0]
        builder = Builder(random, self._language, operators, base)
        builder.is_strict = operators is self._strict
        return builder

    def _types(self, builder: Builder, operator: Operator) -> list[Type] | None:
        if operator.spelling == "library":
            builder.base = FLOATS[1]
        for _ in range(_ATTEMPTS):
            wanted = builder.result_for(operator, builder.operators is self._tosa)
            if types := builder.types_for(operator, wanted):
                return types
        return None

    def _single(self, random: Random, single: _Single) -> Function | None:
        operator = single.operator
        family = self._tosa if operator in self._tosa else self._plain
        builder = self._builder(random, self._strict if operator.is_constrained else family)
        builder.flags, builder.base = single.flags, FLOATS[1]
        if not (types := self._types(builder, operator)):
            return None
        operands: list[Operand] = []
        for at, type in enumerate(types[: len(operator.operands)]):
            if is_immediate(operator.op, at):
                operands.append(builder.immediate(operator, type))
            elif single.constant and single.constant[0] == at:
                lanes = common_lanes(lane_types(type)[0])
                operands.append(Constant(type, (lanes[single.constant[1] % len(lanes)],)))
            else:
                same = [each for each in operands if single.repeats and each.type == type]
                operands.append(same[0] if same else builder.parameter(type))
        return builder.function(builder.apply(operator, types, operands))

    def _pair(self, random: Random, outer: Operator, inner: Operator) -> Function | None:
        builder = self._builder(random, self._plain)
        builder.flags = random_flags(random)
        if inner.spelling == "library":
            builder.base = FLOATS[1]
        for _ in range(_ATTEMPTS // 10):
            types, at = self._types(builder, outer), random.randrange(len(outer.operands))
            if not types or is_immediate(outer.op, at):
                continue
            if below := builder.types_for(inner, types[at]):
                value = builder.apply(inner, below, builder.operands(inner, below, 0))
                operands = builder.operands(outer, types, 0, {at: value})
                return builder.function(builder.apply(outer, types, operands))
        return None


def _converts(operator: Operator) -> bool:
    """Between floats and integers, which needs a rounding or may raise a flag."""
    letters = {pattern[-1] for pattern in (*operator.operands, *operator.results)}
    return letters >= {"F", "I"}


def _singles_of(operator: Operator, flags: frozenset[str]) -> Iterator[_Single]:
    count = len(operator.operands)
    is_cast = operator.growth is not None or _converts(operator)
    yield from [_Single(operator, flags)] * (_CASTS if is_cast and count == 1 else 1)
    if count > 1:
        yield _Single(operator, flags, repeats=True)
    if count > 1 or not flags:
        for constant in itertools.product(range(count), range(_COMMON_CONSTANTS)):
            yield _Single(operator, flags, constant)
