"""A call through a pointer is read as one of an external function that takes the pointer last."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.errors import Location
from fpsem.ir.program import Annotation, Function, Parameter
from fpsem.ir.types import Type

# To call a pointer is neither to access memory through it nor to keep it.
_PROMISES = (
    *("no-read-argmem", "no-write-argmem", "no-inspect", "no-null-test"),
    *("no-capture", "no-capture-by-result", "no-capture-for-writing"),
)
_CALLED = (
    *(Annotation("llvm.nonnull"), Annotation("llvm.noundef")),
    *(Annotation("llvm.promise", {"promise": each}) for each in _PROMISES),
)


def stand_in(result: Type, operands: Sequence[Type], location: Location) -> Function:
    *arguments, pointer = operands
    name = f"indirect {result} ({', '.join(map(str, arguments))}) by {pointer}"
    parameters = [Parameter(str(position), type) for position, type in enumerate(arguments)]
    parameters.append(Parameter(str(len(arguments)), pointer, _CALLED))
    return Function(name, location, tuple(parameters), result, is_defined=False)
