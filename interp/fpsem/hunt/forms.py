"""Functions as expression trees, to tell which rewrites are alike. No verdict rests on this."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fpsem.hunt.cases import parameter_names
from fpsem.hunt.constants import class_of
from fpsem.ir.editing import shape_of, used_names
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Constant, Function, Instruction, Kind, Operand
from fpsem.ir.types import VectorType, lane_types
from fpsem.spec.model import Spec
from fpsem.syntax.mangling import without_type_suffixes

_VARIABLE, _CONSTANT = "%", "#"
_format_lane = lru_cache(maxsize=4096)(format_lane)
VALUE_FLAGS = frozenset({"nnan", "ninf", "nsz"})
_MOST_VISITS = 400  # a shared value is visited once for each path to it


class Node(NamedTuple):
    name: str  # of an op, or one of the two kinds of leaf
    detail: str = ""  # an op's attributes, a constant's class, or a variable's name
    flags: frozenset[str] = frozenset()  # with the promises about its value
    type: str = ""
    operands: tuple[Node, ...] = ()
    value: str = ""  # of a constant


def differ(source: Function, target: Function) -> bool:
    """In more than names, and the attributes that an optimiser infers for a function."""
    return (
        bool(target.unsupported)
        or shape_of(source)[1:] != shape_of(target)[1:]
        or (source.annotations != target.annotations)
    )


def tree_of(spec: Spec, function: Function) -> Node:
    """The root's operands are those of each return and branch, and the calls that nothing uses."""
    steps = {step.name: step for step in function.instructions() if step.name}
    promises = {each.name: each.annotations for each in function.parameters}
    names = dict(zip(promises, parameter_names(), strict=False))
    visits = itertools.count()

    def of_operand(operand: Operand) -> Node:
        if isinstance(operand, Constant):
            return _constant(operand)
        step = steps.get(operand.name)
        if step is None or step.kind is Kind.PHI or next(visits) > _MOST_VISITS:
            flags = frozenset(each.op for each in promises.get(operand.name, ()))
            return Node(_VARIABLE, names.get(operand.name, operand.name), flags, str(operand.type))
        return of_step(step)

    def of_step(step: Instruction) -> Node:
        detail = " ".join(str(value) for _, value in sorted(step.attributes.items()))
        flags = step.flags.union(each.op for each in step.annotations)
        operands = tuple(map(of_operand, step.operands))
        return Node(_name(spec, step), detail, flags, str(step.type), operands)

    used = used_names(function)
    roots: list[Node] = []
    for step in function.instructions():
        if step.kind in (Kind.RETURN, Kind.BRANCH, Kind.PHI):
            roots += map(of_operand, step.operands)
        elif not step.name or (step.kind is Kind.CALL and step.name not in used):
            roots.append(of_step(step))
    modes = sorted({f"{mode.output},{mode.input}" for mode in function.subnormal_modes.values()})
    flags = frozenset(each.op for each in function.annotations)
    return Node(
        "", " ".join(mode for mode in modes if mode != "ieee,ieee"), flags, "", tuple(roots)
    )


def _constant(constant: Constant) -> Node:
    type = constant.type
    scalars = [type.element] * len(constant.lanes) if isinstance(type, VectorType) else None
    lanes = list(zip(scalars or lane_types(type), constant.lanes, strict=True))
    classes = sorted(set(itertools.starmap(class_of, lanes)))
    value = ", ".join(itertools.starmap(_format_lane, lanes))
    value = value if len(lanes) == 1 else f"<{value}>"
    return Node(_CONSTANT, "|".join(classes), type=str(type), value=value)


def _name(spec: Spec, step: Instruction) -> str:
    """The same for an intrinsic and for the C function that it stands for."""
    name = without_type_suffixes(step.callee or step.op)
    for stem in (name, name[:-1]) if name[-1] in "fl" else (name,):
        if stem in spec.c_names:
            name = spec.c_names[stem][0]
            break
    return name.removeprefix("llvm.").removeprefix("c.").removeprefix("intr.")


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for operand in node.operands:
        yield from _nodes(operand)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


class Novelty(NamedTuple):
    key: str  # of the part that was rewritten
    key_in_context: str  # of that part and the op that uses it; the same if there is none
    features: frozenset[str]  # its flags and types


def novelty_of(source: Node, target: Node) -> Novelty:
    mode, user = source.detail, Node("")
    while source[:4] == target[:4] and len(source.operands) == len(target.operands):
        both = zip(source.operands, target.operands, strict=True)
        pairs = [(ours, theirs) for ours, theirs in both if ours != theirs]
        if len(pairs) != 1 or set(source.operands) == set(target.operands):
            break
        if source.name and not pairs[0][0].operands:
            break
        user, (source, target) = source, pairs[0]
    shared = set(_nodes(source)).intersection(_nodes(target))
    numbers: dict[Node, int] = {}
    features: set[str] = set()

    def spelled(node: Node, depth: int, is_source: bool) -> str:
        if node.name == _VARIABLE or (node.name != _CONSTANT and node in shared):
            return f"%{numbers.setdefault(node, len(numbers))}"
        if is_source and node.name != _CONSTANT:
            features.update(f"{flag}{min(depth, 1)}" for flag in node.flags)
            features.update(each.type.rstrip(">").split(" ")[-1] for each in node.operands)
        operands = ",".join(spelled(each, depth + 1, is_source) for each in node.operands)
        gained = "" if is_source else " ".join(sorted(node.flags - source.flags))
        return f"{node.name}[{node.detail}{gained}]({operands})"

    # A result that was there before may owe its place to an analysis of it.
    kept = target.name if target in shared else ""
    key = f"{mode} {spelled(source, 0, True)} {spelled(target, 0, False)} {kept}"
    context = f"{user.name} {user.detail} {sorted(user.flags & VALUE_FLAGS)}" if user.name else ""
    return Novelty(_digest(key), _digest(key + context), frozenset(features))


def group_of(source: Node, target: Node) -> str:
    """The same across types, flags, predicates, constants and the order of operands."""

    def spelled(node: Node) -> str:
        if node.name == _CONSTANT:
            return "undef" if "undef" in node.detail else "C"
        return f"{node.name}({','.join(sorted(map(spelled, node.operands)))})"

    return f"{'mode ' if source.detail else ''}{spelled(source)} {spelled(target)}"


def is_instance(special: Node, general: Node) -> bool:
    """Whether one target may be the other with some of its ops folded away."""
    roots = [
        [root.name if root.operands else "" for root in t.operands] for t in (special, general)
    ]
    ops = [{node.name for node in _nodes(tree) if node.operands} for tree in (special, general)]
    return roots[0] == roots[1] and ops[0] <= ops[1]


def contains(tree: Node, pattern: Node) -> bool:
    """Whether all that a shrunk source computes is part of a larger one."""
    if pattern.detail and not tree.detail:
        return False
    nodes = list(_nodes(tree))
    return all(any(_matches(node, root) for node in nodes) for root in pattern.operands)


def _matches(node: Node, pattern: Node) -> bool:
    if pattern.name == _VARIABLE:
        return node.name != _CONSTANT and pattern.flags <= node.flags
    if node[:2] != pattern[:2] or len(node.operands) != len(pattern.operands):
        return False
    orders = (node.operands, (*node.operands[1::-1], *node.operands[2:]))
    return pattern.flags <= node.flags and any(
        all(map(_matches, order, pattern.operands)) for order in orders
    )


def title_of(source: Node, target: Node) -> str:
    """One line, such as `fadd(x, +0) => x`."""
    mode = f" with subnormals {source.detail}" if source.detail else ""
    sides = ["; ".join(map(_titled, side.operands)) for side in (source, target)]
    return " => ".join(side if len(side) <= 140 else side[:137] + "..." for side in sides) + mode


def _titled(node: Node) -> str:
    if node.name == _VARIABLE:
        return node.detail
    if node.name == _CONSTANT:
        return node.value
    flags = sorted(flag.removeprefix("llvm.") for flag in node.flags)
    flags = ["fast"] if len(flags) >= 7 else flags
    words = [node.name.removeprefix("experimental."), *flags, node.detail.replace("False", "")]
    return f"{' '.join(filter(None, words))}({', '.join(map(_titled, node.operands))})"
