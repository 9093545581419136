"""Lowers the ops that move or combine the lanes of vectors."""

from __future__ import annotations

import itertools

from fpsem import limits
from fpsem.ir import types as ir
from fpsem.ir.program import POISON, Attribute, Constant, Operand
from fpsem.syntax.mlir import constants
from fpsem.syntax.mlir.builder import Rule, Site
from fpsem.syntax.mlir.records import DYNAMIC_POSITION
from fpsem.syntax.mlir.types import count_lanes

REDUCTIONS = ("vector.reduction", "vector.multi_reduction")

_FLOAT_KINDS = ("add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf")
_INTEGER_KINDS = ("add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
# Release 16 combined these with the `arith` ops of the same name, which propagate NaN.
_OLD_KINDS = {"minf": "minimumf", "maxf": "maximumf"}

_OF_FIXED_SIZE = frozenset(
    ("vector.shuffle", "vector.from_elements", "vector.to_elements", "vector.shape_cast")
)

Shape = tuple[int | None, ...]


def require_scalable_form(site: Site) -> None:
    """These ops spell out lanes, or count them, in a way that holds only for fixed sizes."""
    if site.name in _OF_FIXED_SIZE:
        types = (*site.types, *(operand.type for operand in site.operands))
        if any(map(ir.is_scalable, types)):
            raise site.unsupported("on scalable vectors")


def _vscale(site: Site) -> list[Operand]:
    site.takes(0)
    return site.finish("llvm.vscale", {"vscale": ir.Scalable(1)})


def _vector(site: Site, type: ir.Type) -> ir.VectorType:
    if not isinstance(type, ir.VectorType):
        if isinstance(type, ir.Scalar):
            raise site.error(f"needs a vector, not {type}")
        raise site.unsupported(f"on {type}")
    return type


def _first_vector(site: Site) -> ir.VectorType:
    site.require(site.operands)
    return _vector(site, site.operands[0].type)


def _holds(type: ir.Type, sizes: Shape, element: ir.Scalar) -> bool:
    return (ir.shape_of(type) or ()) == sizes and ir.element_type(type) == element


def _broadcast(site: Site) -> list[Operand]:
    site.takes(1)
    source, target = site.operands[0].type, _vector(site, site.result())
    site.require(ir.element_type(source) == target.element)
    site.require(ir.stretches(ir.shape_of(source) or (), target.shape))
    return site.finish(site.name)


def _shape_cast(site: Site) -> list[Operand]:
    site.takes(1)
    source, target = _first_vector(site), _vector(site, site.result())
    site.require((source.count, source.element) == (target.count, target.element))
    return site.finish(site.name)


def _transpose(site: Site) -> list[Operand]:
    site.takes(1)
    source, order = _first_vector(site), site.options.integers("permutation", "transp")
    site.require(sorted(order) == list(range(len(source.shape))))
    sizes = tuple(source.shape[axis] for axis in order)
    site.require(site.result() == ir.VectorType(sizes, source.element))
    return site.finish(site.name, {"permutation": order})


def _shuffle(site: Site) -> list[Operand]:
    site.takes(2)
    first, second = (_vector(site, operand.type) for operand in site.operands)
    site.require(site.name == "vector.shuffle" or first == second)
    mask = site.options.integers("mask")
    rows = sum((vector.shape or (1,))[0] or 0 for vector in (first, second))
    site.require((first.shape[1:], first.element) == (second.shape[1:], second.element))
    length = ir.Scalable(len(mask)) if ir.is_scalable(first) else len(mask)
    site.require(not ir.is_scalable(first) or set(mask) == {0})
    site.require(site.result() == ir.VectorType((length, *first.shape[1:]), first.element))
    if not all(-1 <= index < rows for index in mask):
        raise site.error("has a mask entry that is out of range")
    return site.finish(site.name, {"mask": mask})


def _llvm_element(site: Site) -> list[Operand]:
    is_insert = "insert" in site.name
    site.takes(3 if is_insert else 2)
    vector = _first_vector(site)
    element = site.operands[1].type if is_insert else site.result()
    site.require(len(vector.shape) == 1 and element == vector.element)
    site.require(not is_insert or site.result() == vector)
    return site.finish(site.name)


def _slice(site: Site) -> list[Operand]:
    """Extraction and insertion: the operands are the value if any, the vector, then indices."""
    is_insert = "insert" in site.name.lower()
    fixed = 2 if is_insert else 1
    site.require(len(site.operands) >= fixed)
    vector, dynamic = _vector(site, site.operands[fixed - 1].type), site.operands[fixed:]
    if site.name.endswith("element"):
        position = (DYNAMIC_POSITION,) * len(dynamic)
    else:
        position = site.options.integers("static_position", "position", "indices")
    part = site.operands[0].type if is_insert else site.result()
    site.require(not is_insert or site.result() == vector)
    site.require(position.count(DYNAMIC_POSITION) == len(dynamic))
    site.require(len(position) <= len(vector.shape))
    site.require(_holds(part, vector.shape[len(position) :], vector.element))
    if dynamic:
        if len(vector.shape) != 1:
            raise site.unsupported("at a run-time position in several dimensions")
        site.name = "llvm.insertelement" if is_insert else "llvm.extractelement"
        site.operands = site.operands[:fixed][::-1] + dynamic
        return _llvm_element(site)
    if not all(
        -1 <= index < (size or 0) for index, size in zip(position, vector.shape, strict=False)
    ):
        raise site.error("has a position that is out of range")
    if -1 in position:
        return [constants.filled(site.result(), POISON)]
    return site.finish("vector.insert" if is_insert else "vector.extract", {"position": position})


def _from_elements(site: Site) -> list[Operand]:
    vector = _vector(site, site.result())
    types = [operand.type for operand in site.operands]
    if site.name.startswith("spirv.") and any(ir.shape_of(type) for type in types):
        raise site.unsupported("from vectors")
    site.require(len(types) == vector.count and all(type == vector.element for type in types))
    return site.finish("vector.from_elements")


def _to_elements(site: Site) -> list[Operand]:
    vector = _first_vector(site)
    site.require(len(site.operands) == 1 and len(site.types) == vector.count)
    site.require(all(type == vector.element for type in site.types))
    return [
        site.emit(
            "vector.extract", site.operands, vector.element, {"position": at}, name=value.name
        )
        for at, value in zip(_positions(vector), site.operation.results, strict=True)
    ]


def _positions(vector: ir.VectorType) -> list[tuple[int, ...]]:
    return list(itertools.product(*(range(size or 0) for size in vector.shape)))


def _constant_mask(site: Site) -> list[Operand]:
    site.takes(0)
    vector, sizes = _vector(site, site.result()), site.options.integers("mask_dim_sizes")
    bounds = vector.shape or (1,)
    site.require(len(sizes) == len(bounds) and vector.element == ir.BOOLEAN)
    site.require(all(0 <= size <= (bound or 0) for size, bound in zip(sizes, bounds, strict=True)))
    is_full = sizes == tuple(int(bound or 0) for bound in bounds)  # for every vscale, too
    if is_full or 0 in sizes:
        return [constants.filled(vector, int(is_full))]
    count_lanes(site.operation.result_types[0], site.location)
    lanes = [all(map(int.__lt__, position, sizes)) for position in _positions(vector)]
    return [Constant(vector, tuple(map(int, lanes)))]


def _create_mask(site: Site) -> list[Operand]:
    site.takes(len(_vector(site, site.result()).shape or (1,)))
    return site.finish(site.name)


def kind_of(site: Site, element: ir.Type) -> str:
    kinds = (*_FLOAT_KINDS, *_OLD_KINDS) if isinstance(element, ir.FloatType) else _INTEGER_KINDS
    kind = site.options.choice("kind", kinds)
    return _OLD_KINDS.get(kind, kind)


def as_rows(site: Site) -> list[Operand] | None:
    """A cast between a vector and the arrays of its rows, as which LLVM holds it."""
    (given,), result = site.operands, site.result()
    vector, array = (
        (result, given.type) if isinstance(result, ir.VectorType) else (given.type, result)
    )
    if not isinstance(vector, ir.VectorType) or vector.layout is not None or ir.is_scalable(vector):
        return None
    if len(vector.shape) < 2 or (vector.count or limits.MAX_LANES + 1) > limits.MAX_LANES:
        return None
    row = ir.VectorType(vector.shape[-1:], vector.element)
    wanted: ir.Type = row
    for size in reversed(vector.shape[:-1]):
        wanted = ir.ArrayType(size or 0, wanted)
    if array != wanted:
        return None
    found: Operand = constants.filled(result, POISON)
    for at in _positions(ir.VectorType(vector.shape[:-1], vector.element)):
        if result == array:
            part = site.emit("vector.extract", [given], row, {"position": at})
            found = site.emit("llvm.insertvalue", [found, part], result, {"indices": at})
        else:
            part = site.emit("llvm.extractvalue", [given], row, {"indices": at})
            found = site.emit("vector.insert", [part, found], result, {"position": at})
    return [found]


def reduce(site: Site, mask: Operand | None = None) -> list[Operand]:
    vector, result = _first_vector(site), site.result()
    attributes: dict[str, Attribute] = {"kind": kind_of(site, vector.element)}
    if site.name == "vector.reduction":
        site.require([start.type for start in site.operands[1:]] in ([], [result]))
        site.require(len(vector.shape) <= 1 and result == vector.element)
    else:
        site.require([start.type for start in site.operands[1:]] == [result])
        dimensions = attributes["dimensions"] = tuple(
            sorted(site.options.integers("reduction_dims"))
        )
        kept = tuple(size for axis, size in enumerate(vector.shape) if axis not in dimensions)
        site.require(len(kept) + len(dimensions) == len(vector.shape))
        site.require(_holds(result, kept, vector.element))
    everything = constants.filled(ir.VectorType(vector.shape, ir.BOOLEAN), 1)
    if mask is not None and mask.type != everything.type:
        raise site.error(f"needs a mask of type {everything.type}, not {mask.type}")
    site.operands.insert(1, mask or everything)
    return site.finish(site.name, attributes)


RULES: dict[str, Rule] = {
    **dict.fromkeys(REDUCTIONS, reduce),
    "llvm.extractelement": _llvm_element,
    "llvm.insertelement": _llvm_element,
    "llvm.shufflevector": _shuffle,
    "spirv.CompositeConstruct": _from_elements,
    "spirv.CompositeExtract": _slice,
    "spirv.CompositeInsert": _slice,
    "vector.broadcast": _broadcast,
    "vector.constant_mask": _constant_mask,
    "vector.create_mask": _create_mask,
    "vector.extract": _slice,
    "vector.extractelement": _slice,
    "vector.from_elements": _from_elements,
    "vector.insert": _slice,
    "vector.insertelement": _slice,
    "vector.shape_cast": _shape_cast,
    "vector.shuffle": _shuffle,
    "vector.to_elements": _to_elements,
    "vector.transpose": _transpose,
    "vector.vscale": _vscale,
    "llvm.intr.vscale": _vscale,
}
