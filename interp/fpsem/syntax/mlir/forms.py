"""The custom forms of the ops that compute values. Each fills in what the generic form spells."""

from __future__ import annotations

import re

from fpsem import limits
from fpsem.errors import InputError, UnsupportedError
from fpsem.ir.types import Scalable, holds_scalable
from fpsem.syntax.mlir import (
    affine,
    catalog,
    complexes,
    linalg,
    loops,
    memrefs,
    records,
    stablehlo,
    stablehlo_shapes,
    structure,
    tensors,
    transfers,
)
from fpsem.syntax.mlir.parser import Form, Parser, Use
from fpsem.syntax.mlir.records import (
    I1,
    INDEX,
    Attribute,
    Dense,
    Number,
    Operation,
    Shaped,
    Signature,
    Tagged,
    Type,
    Unit,
    Value,
)
from fpsem.syntax.mlir.types import count_lanes, member_at, slice_of

_UNIT_KEYWORDS = {"exact": "isExact", "disjoint": "isDisjoint", "nneg": "nonNeg"}
_COMPARISONS = ("arith.cmpf", "arith.cmpi", "llvm.fcmp", "llvm.icmp")
# These have the common form, and are no ops of the spec.
_REWRITTEN = (
    *("builtin.unrealized_conversion_cast", "spirv.CompositeConstruct", "spirv.Undef"),
    *("chlo.constant_like", "memref.cast", "bufferization.clone"),
    *("tosa.const", "llvm.mlir.poison", "llvm.mlir.undef", "llvm.mlir.zero"),
)
# Any other intrinsic has its operands in brackets, or a form of its own.
_BARE_INTRINSICS = re.compile(r".*\.(assume|expect|ssa\.copy|stepvector|constrained\..*)")
# These give i1s in their operands' shape, and their custom form does not say so.
_TESTS = re.compile(
    r"arith\.cmp.|llvm\..cmp|math\.is.*|spirv\.(.*(Equal|Than|[oO]rdered)|Is(Nan|Inf|Finite))"
)


def _modifiers(parser: Parser, operation: Operation) -> None:
    """Read any keywords and attribute dictionary that stand around the operands."""
    attributes = operation.attributes
    while True:
        word = parser.token
        if word == "{":
            attributes |= parser.dictionary()
        elif word in ("fastmath", "overflow"):
            parser.advance()
            key = "fastmath" if word == "fastmath" else "overflowFlags"
            attributes[key] = Tagged(word, parser.skip_brackets())
        elif word in _UNIT_KEYWORDS:
            attributes[_UNIT_KEYWORDS[parser.advance()]] = Unit()
        elif word in catalog.ARITH_ROUNDINGS or word in catalog.LLVM_ROUNDINGS:
            attributes["roundingmode"] = parser.advance()
        elif word in catalog.EXCEPTION_BEHAVIOURS:
            attributes["fpExceptionBehavior"] = parser.advance()
        else:
            return


def _colon(parser: Parser, operation: Operation) -> Type:
    _modifiers(parser, operation)
    return parser.type_after(":")


def _next_use(parser: Parser) -> Use:
    parser.expect(",")
    return parser.use()


def _numbers(parser: Parser) -> list[Attribute]:
    return parser.bracketed("[", parser.attribute)


def common(parser: Parser, operation: Operation) -> None:
    """`op %a, %b : types`, with any keywords and attributes around the operands."""
    if operation.name in _COMPARISONS:
        quoted = parser.kind == "string"
        predicate = parser.string() if quoted else parser.take("word", "a predicate")
        operation.attributes["predicate"] = predicate
        if operation.name.startswith("arith."):
            parser.expect(",")
    _modifiers(parser, operation)
    is_bare = operation.name.startswith("llvm.intr.") and parser.token != "("
    if is_bare and not _BARE_INTRINSICS.fullmatch(operation.name):
        message = f"the custom form of {operation.name} is not read"
        raise UnsupportedError(message, operation.location)
    uses = parser.bracketed("(", parser.use) if parser.token == "(" else parser.uses()
    if operation.name == "math.clampf":
        parser.expect("to")
        uses += parser.bracketed("[", parser.use)
    if parser.accept("<"):
        operation.attributes |= parser.dictionary()
        parser.expect(">")
    _modifiers(parser, operation)
    if parser.token == "[" and operation.name.startswith("llvm."):
        raise UnsupportedError("operand bundles are not modelled", operation.location)
    if not uses and parser.token == "to":
        raise UnsupportedError(f"{operation.name} of nothing is not modelled", operation.location)
    parser.expect(":")
    listed = parser.types()
    if len(listed) == 1 and isinstance(listed[0], Signature):
        signature = listed[0]
    elif parser.accept("to") or parser.accept("->"):
        inputs = listed * len(uses) if len(listed) == 1 else listed
        results = parser.result_types() if parser.token == "(" else parser.types()
        signature = Signature(tuple(inputs), tuple(results))
    else:
        signature = _implied(operation, listed, len(uses), parser.named_results or 1)
    operation.operands = parser.typed(uses, signature.inputs)
    operation.result_types = list(signature.results)
    _modifiers(parser, operation)


def _implied(operation: Operation, listed: list[Type], operands: int, results: int) -> Signature:
    """One type is listed for all the operands, or one for each. The results have the first."""
    name, first, last = operation.name, listed[0], listed[-1]
    if name in ("arith.select", "llvm.select", "spirv.Select") and len(listed) <= 2:
        return Signature((first if len(listed) == 2 else I1, last, last), (last,))
    if name == "llvm.intr.assume":
        return Signature((first,), ())
    if name == "arith.addui_extended":
        return Signature((first, first), tuple(listed))
    if len(listed) not in (1, operands):
        message = f"{name} has {operands} operand(s), but {len(listed)} types are listed"
        raise InputError(message, operation.location)
    result = records.with_element(first, I1) if _TESTS.fullmatch(name) else first
    inputs = listed * operands if len(listed) == 1 else listed
    return Signature(tuple(inputs), (result,) * min(results, limits.MAX_LANES))


def _call_intrinsic(parser: Parser, operation: Operation) -> None:
    operation.attributes["intrin"] = parser.string()
    common(parser, operation)


def _constant(parser: Parser, operation: Operation) -> None:
    operation.attributes |= parser.optional_dictionary()
    value = operation.attributes["value"] = parser.attribute()
    if parser.accept(":"):
        type = parser.type()
    elif isinstance(value, Number):
        type = value.type or (records.Named("f64") if "." in value.text else records.I64)
    elif isinstance(value, Dense):
        type = value.type
    else:
        type = records.Named(f"{value.tag}<...>" if isinstance(value, Tagged) else "none")
    operation.result_types = [type]


def _llvm_constant(parser: Parser, operation: Operation) -> None:
    parser.expect("(")
    operation.attributes["value"] = parser.attribute()
    parser.expect(")")
    common(parser, operation)


def _poison(parser: Parser, operation: Operation) -> None:
    _modifiers(parser, operation)
    if parser.accept("<"):
        operation.attributes["value"] = parser.attribute()
        parser.expect(">")
    common(parser, operation)


def _element(parser: Parser, operation: Operation) -> None:
    """`[%value,] %vector[%index : i32] : vector<...>`; a vector of rank 0 has no index."""
    value = [parser.use()] if "insert" in operation.name.lower() else []
    vector = _next_use(parser) if value else parser.use()
    parser.expect("[")
    index = parser.typed_uses()
    parser.expect("]")
    type = _colon(parser, operation)
    element = records.element_of(type)
    operands = parser.typed([*value, vector], [element] * len(value) + [type])
    if operation.name.startswith("llvm."):
        operands.reverse()
    operation.operands, operation.result_types = operands + index, [type if value else element]


def _member(parser: Parser, operation: Operation) -> None:
    value = [parser.use()] if operation.name == "llvm.insertvalue" else []
    container = _next_use(parser) if value else parser.use()
    position = operation.attributes["position"] = _numbers(parser)
    type = _colon(parser, operation)
    member = member_at(type, position, operation.location)
    operation.operands = parser.typed([container, *value], [type] + [member] * len(value))
    operation.result_types = [type if value else member]


def _shuffle(parser: Parser, operation: Operation) -> None:
    uses = parser.uses()
    mask = operation.attributes["mask"] = _numbers(parser)
    first = _colon(parser, operation)
    second = parser.type_after(",") if operation.name == "vector.shuffle" else first
    operation.operands = parser.typed(uses, [first, second])
    if isinstance(first, Shaped):
        length = Scalable(len(mask)) if holds_scalable(first.shape[:1]) else len(mask)
        first = Shaped(first.kind, (length, *first.shape[1:]), first.element)
    operation.result_types = [first]


def _transpose(parser: Parser, operation: Operation) -> None:
    use = parser.use()
    parser.expect(",")
    operation.attributes["permutation"] = _numbers(parser)
    operation.operands = parser.typed([use], [_colon(parser, operation)])
    operation.result_types = [parser.type_after("to")]


def _position(parser: Parser, operation: Operation) -> list[Value]:
    """Read `[1, %i]`, and return the entries that are values."""
    uses: list[Use] = []

    def entry() -> Attribute:
        if parser.kind != "value":
            return parser.attribute()
        uses.append(parser.use())
        return Number(str(records.DYNAMIC_POSITION))

    key = "indices" if operation.name.startswith("spirv.") else "static_position"
    operation.attributes[key] = parser.bracketed("[", entry)
    return parser.typed(uses, [INDEX] * len(uses))


def _extract(parser: Parser, operation: Operation) -> None:
    source, dynamic = parser.use(), _position(parser, operation)
    (position,) = operation.attributes.values()
    assert isinstance(position, list)
    type = _colon(parser, operation)
    if parser.accept("from"):
        result, type = type, parser.type()
    else:
        result = slice_of(type, len(position))
    operation.operands, operation.result_types = parser.typed([source], [type]) + dynamic, [result]


def _insert(parser: Parser, operation: Operation) -> None:
    uses, dynamic = parser.uses(), _position(parser, operation)
    types = [_colon(parser, operation), parser.type_after("into")]
    operation.operands, operation.result_types = parser.typed(uses, types) + dynamic, types[1:]


def _from_scalars(parser: Parser, operation: Operation) -> None:
    uses, type = parser.uses(), _colon(parser, operation)
    scalar = INDEX if operation.name == "vector.create_mask" else records.element_of(type)
    operation.operands, operation.result_types = parser.typed(uses, [scalar] * len(uses)), [type]


def _to_elements(parser: Parser, operation: Operation) -> None:
    uses, type = parser.uses(), _colon(parser, operation)
    operation.operands = parser.typed(uses, [type])
    operation.result_types = [records.element_of(type)] * count_lanes(type, operation.location)


def _vscale(parser: Parser, operation: Operation) -> None:
    operation.result_types = [INDEX]


def _constant_mask(parser: Parser, operation: Operation) -> None:
    operation.attributes["mask_dim_sizes"] = _numbers(parser)
    common(parser, operation)


def _reduction(parser: Parser, operation: Operation) -> None:
    is_short = parser.token == "<"
    operation.attributes["kind"] = (
        parser.skip_brackets().strip() if is_short else parser.attribute()
    )
    parser.expect(",")
    uses = parser.uses()
    is_multiple = operation.name == "vector.multi_reduction"
    if is_multiple:
        _modifiers(parser, operation)
        operation.attributes["reduction_dims"] = _numbers(parser)
    types = [_colon(parser, operation), parser.type_after("to" if is_multiple else "into")]
    operation.operands, operation.result_types = parser.typed(uses, types[: len(uses)]), types[1:]


def _mask(parser: Parser, operation: Operation) -> None:
    uses = parser.uses()
    operation.regions = [parser.region()]
    type = _colon(parser, operation)
    operation.result_types = parser.result_types() if parser.accept("->") else []
    operation.operands = parser.typed(uses, [type, *operation.result_types][: len(uses)])


def _each_typed(parser: Parser, operation: Operation) -> None:
    """`%x : f32, %e : i32 -> f32`"""
    _modifiers(parser, operation)
    operation.operands = parser.separated(parser.typed_use)
    operation.result_types = [parser.type_after("->")]


FORMS: dict[str, Form] = {
    **structure.FORMS,
    **affine.FORMS,
    **linalg.FORMS,
    "linalg.*": linalg.structured_form,
    **stablehlo_shapes.FORMS,
    **tensors.FORMS,
    **memrefs.FORMS,
    **loops.FORMS,
    **transfers.FORMS,
    **stablehlo.FORMS,
    **complexes.FORMS,
    **dict.fromkeys(("chlo.constant", "stablehlo.constant"), _constant),
    **dict.fromkeys(_REWRITTEN, common),
    "arith.constant": _constant,
    "llvm.call_intrinsic": _call_intrinsic,
    "llvm.extractelement": _element,
    "llvm.extractvalue": _member,
    "llvm.insertelement": _element,
    "llvm.insertvalue": _member,
    "llvm.mlir.constant": _llvm_constant,
    "llvm.shufflevector": _shuffle,
    "spirv.CompositeExtract": _extract,
    "spirv.CompositeInsert": _insert,
    "spirv.Constant": _constant,
    "spirv.GL.FMix": _each_typed,
    "spirv.GL.Ldexp": _each_typed,
    "ub.poison": _poison,
    "vector.constant_mask": _constant_mask,
    "vector.create_mask": _from_scalars,
    "vector.extract": _extract,
    "vector.extractelement": _element,
    "vector.from_elements": _from_scalars,
    "vector.insert": _insert,
    "vector.insertelement": _element,
    "vector.mask": _mask,
    "vector.multi_reduction": _reduction,
    "vector.reduction": _reduction,
    "vector.shuffle": _shuffle,
    "vector.splat": _from_scalars,
    "vector.to_elements": _to_elements,
    "vector.transpose": _transpose,
    "vector.vscale": _vscale,
}
