"""Writes out a whole function over tensors, for arguments of known shapes, as one on lanes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial

from fpsem import limits
from fpsem.errors import UnsupportedError
from fpsem.ir.program import Constant, Local, Operand, Parameter
from fpsem.ir.types import Type, VectorType, element_type
from fpsem.semantics.tensors.definedness import at_every_position
from fpsem.semantics.tensors.nodes import Element, Node, Position, cone
from fpsem.semantics.tensors.residual import residual, undefined
from fpsem.semantics.tensors.run import MayBeUndefinedError
from fpsem.semantics.tensors.session import Session
from fpsem.semantics.tensors.trees import in_any_order
from fpsem.spec.link import Program
from fpsem.terms.indices import Point
from fpsem.terms.term import TRUE


def expanded(
    session: Session,
    program: Program,
    free: Sequence[tuple[int, Position]] = (),
    in_order: bool = False,
) -> tuple[Program, bool]:
    """Its parameters are the `free` elements, and `session.scalars.fixed` has the rest.

    With `in_order`, a fold that has many orders takes the sequence. The second result says whether
    the program has all the outcomes that the function has.
    """
    run, results = session.start(program, math.inf), []
    run.unrolls_trees, run.tree = True, None if in_order else partial(in_any_order, run)
    at_every_position(run)
    spec, breach = session.scalars.reading.spec, None
    types: list[Type] = []
    lanes: list[Node] = []
    try:
        session.paths.each_case(TRUE, lambda: results.extend(session.execute(run, True)))
    except MayBeUndefinedError as error:
        breach = error.place
    for tensor in results:
        shape = tuple(map(Point().of, tensor.sizes))
        if math.prod(shape) > limits.MAX_LANES:
            raise UnsupportedError(f"a result has more than {limits.MAX_LANES} elements")
        types.append(tensor.element if tensor.is_scalar else VectorType(shape, tensor.element))
        lanes += [run.element(tensor, at) for at in run.positions(shape)]
    parameters = {
        key: Parameter(f"element{n}", element_type(session.inputs[key[0]][1]))
        for n, key in enumerate(free)
    }
    leaves = {
        node: _leaf(session, node, parameters)
        for node in cone([*lanes, *run.risks])
        if isinstance(node, Element)
    }
    written = residual(spec, program, [*parameters.values()], leaves, lanes, run.risks, types)  # type: ignore[arg-type]
    is_all = not run.is_partial and not (in_order and run.trees)
    return undefined(spec, written, breach) if breach else written, is_all


def _leaf(
    session: Session, node: Element, parameters: Mapping[tuple[int, Position], Parameter]
) -> Operand:
    key, fixed = (node.argument, node.position), session.scalars.fixed
    if fixed and key in fixed.values:
        return Constant(node.type, (fixed.values[key],))
    return Local(node.type, parameters[key].name)
