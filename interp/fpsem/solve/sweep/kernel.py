"""Compiles a goal for the processor that is running. The only module that uses llvmlite."""

from __future__ import annotations

import ctypes
import itertools
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from fpsem.deadline import Deadline
from fpsem.errors import UndecidedError
from fpsem.solve.sweep.emit import ENTRY, emit
from fpsem.solve.sweep.expand import Abilities, expanded
from fpsem.terms.term import TRUE, Term, postorder

_WIDEST = 1024
_MOST_INTERLEAVED = 600  # terms; more keep the processor busy without it
_MOST_LINES = 60_000
# LLVM cannot be interrupted, so it starts only if this estimate fits the deadline.
_SECONDS_PER_LINE = 1.5e-4
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_library_names = map("sweep{}".format, itertools.count())


class MissingCompilerError(UndecidedError):
    """llvmlite is not installed, or does not load."""


class Processor(NamedTuple):
    triple: str
    name: str
    features: str  # as LLVM lists them: "+avx2,-avx512f"

    @property
    def lanes(self) -> int:
        """Two registers' worth, so that one chain of instructions fills the other's waits."""
        features = self.features.split(",")
        return 32 if "+avx512f" in features else 16 if "+avx2" in features else 8

    @property
    def call_lanes(self) -> int:
        """The doubles that a register passes to a vector routine of the C library."""
        features = self.features.split(",")
        return 8 if "+avx512dq" in features else 4 if "+avx2" in features else 0

    @property
    def abilities(self) -> Abilities:
        is_arm = self.triple.startswith(("aarch64", "arm64"))
        floats = (is_arm or self.triple.startswith("x86_64")) and has_default_environment()
        features = self.features.split(",")
        return Abilities(floats, is_arm or "+fma" in features, is_arm or "+f16c" in features)


def has_default_environment() -> bool:
    """A library in this process may have changed the rounding mode, or switched subnormals off."""
    least, epsilon = sys.float_info.min, sys.float_info.epsilon
    return least / 2 * 2 == least and 1 + epsilon / 2 == 1 < 1 + epsilon * 0.75


def _llvm() -> Any:
    try:
        import llvmlite.binding
    except (ImportError, OSError) as error:
        raise MissingCompilerError("install fpsem[sweep] to try every input") from error
    return llvmlite.binding


def this_processor() -> Processor:
    llvm = _llvm()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return Processor(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


@cache
def _target_machine(processor: Processor) -> Any:
    llvm = _llvm()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(processor.triple).create_target_machine(
        processor.name, processor.features, opt=2, reloc="pic", codemodel="small"
    )


@cache
def _linker() -> Any:
    return _llvm().create_lljit_compiler(suppress_errors=True)


class Code(NamedTuple):
    image: bytes
    work: int  # a rough bound on the instructions that one input costs


def object_code(goal: Term, screen: Term, processor: Processor, deadline: Deadline) -> Code:
    """`goal` has one variable, of 32 bits, and `lookup` terms in place of real functions."""
    goal, screen = expanded([goal, screen], processor.abilities, deadline)
    order = postorder([goal, screen])
    text = emit(goal, screen, lanes_for(order, processor), processor.call_lanes)
    return assemble(text, order, processor, deadline)


def lanes_for(order: list[Term], processor: Processor) -> int:
    # Long integers are handled lane by lane, so more lanes would only mean more code.
    if any(term.width > 64 for term in order):
        return 2
    return processor.lanes if len(order) <= _MOST_INTERLEAVED else processor.lanes // 2


def assemble(text: str, order: list[Term], processor: Processor, deadline: Deadline) -> Code:
    """Compile the LLVM IR that was written for these terms."""
    widest = max(term.width for term in order)
    lines = text.count("\n") + sum((term.width // 32) ** 2 for term in order if term.width > 64) * 4
    if widest > _WIDEST or lines > min(_MOST_LINES, deadline.remaining / _SECONDS_PER_LINE):
        raise UndecidedError("the question is too large to compile")
    llvm, machine = _llvm(), _target_machine(processor)
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        module.triple, module.data_layout = processor.triple, str(machine.target_data)
        module.verify()
        return Code(bytes(machine.emit_object(module)), lines if widest <= 64 else lines * widest)


def link(code: Code, entry: str) -> Any:
    """Nothing else is linked in, so a call to a runtime helper fails here and not later."""
    builder = _llvm().JITLibraryBuilder().add_object_img(code.image).export_symbol(entry)
    return builder.link(_linker(), next(_library_names))


class Kernel:
    """A compiled goal."""

    def __init__(
        self,
        goal: Term,
        deadline: Deadline,
        processor: Processor | None = None,
        screen: Term = TRUE,
    ) -> None:
        self._goal = goal  # keeps alive the tables, whose addresses are in the code
        try:
            code = object_code(goal, screen, processor or this_processor(), deadline)
            self._library = link(code, ENTRY)
        except RuntimeError as error:
            raise UndecidedError(f"the sweep did not compile: {error}") from error
        self.work = code.work
        self._run: Callable[[int, int], int] = _SIGNATURE(self._library[ENTRY])

    def first_model(self, start: int, end: int) -> int | None:
        """The least index from `start` at which the goal holds. It may look a little past `end`."""
        index = self._run(start, end)
        return index if 0 <= index < end else None
