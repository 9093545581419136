"""The tightest `nofpclass` of a function's result, and how a claimed one compares with it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from fpsem.checker.decide import decide
from fpsem.checker.pair import make_pair
from fpsem.deadline import Deadline
from fpsem.errors import UnsupportedError
from fpsem.ir.editing import mapped
from fpsem.ir.literals import format_lane
from fpsem.ir.program import Annotation, Constant, Function
from fpsem.ir.types import FloatType, element_type, lane_types
from fpsem.records import NamedTuple, evolve
from fpsem.spec.dialects import require_read
from fpsem.spec.model import Spec
from fpsem.spec.reading import Reading
from fpsem.studies.tasks import Task
from fpsem.syntax.llvm.vocabulary import FLOAT_CLASSES

_NOFPCLASS = "llvm.nofpclass"
CLASSES = {name: mask for name, mask in FLOAT_CLASSES.items() if mask.bit_count() == 1}


class ResultClasses(NamedTuple):
    """Masks are those of `nofpclass`."""

    claimed: int = 0
    never: int = 0  # proved
    witnesses: Mapping[str, dict[str, str]] = {}  # an input for each class that occurs
    premises: tuple[str, ...] = ()

    @property
    def possible(self) -> int:
        return sum(CLASSES[name] for name in self.witnesses)

    @property
    def undecided(self) -> int:
        return FLOAT_CLASSES["all"] & ~self.never & ~self.possible


def result_classes(task: Task, spec: Spec) -> Iterator[ResultClasses]:
    """More and more of the answer. The claim is on the result of the task's target."""
    options, deadline = task.options, Deadline(task.options.timeout)
    reading = Reading(spec, options.profile, options.policies)
    for side in task[:2]:
        require_read(spec, side.function)
    module, function = task.source
    if not isinstance(element_type(function.result), FloatType):
        raise UnsupportedError(f"@{function.name} does not return floats")
    # A rewrite flag defines no results, and the attribute in question would hide some.
    function = mapped(function, lambda step: evolve(step, flags=step.flags - spec.rewrite_flags))
    others = tuple(each for each in function.annotations if each.op != _NOFPCLASS)
    function = evolve(function, annotations=others)
    found = ResultClasses(_claim_of(task.target.function), premises=options.premises)
    yield found
    for done, (name, mask) in enumerate(CLASSES.items()):
        claiming = evolve(function, annotations=(Annotation(_NOFPCLASS, {"mask": mask}), *others))
        pair = make_pair(reading, (module, function), (module, claiming), options.settings)
        decision = decide(pair, deadline.share(min(1, 3 / (len(CLASSES) - done))))
        if decision.verdict == "valid":
            premises = tuple(dict.fromkeys(found.premises + decision.premises))
            found = found._replace(never=found.never | mask, premises=premises)
        elif decision.verdict == "invalid" and decision.replay:
            arguments = zip(function.parameters, decision.replay.arguments, strict=True)
            witness = {f"%{parameter.name}": _shown(value) for parameter, value in arguments}
            found = found._replace(witnesses={**found.witnesses, name: witness})
        yield found


def _claim_of(function: Function) -> int:
    claim = 0
    for each in function.annotations:
        if each.op == _NOFPCLASS and isinstance(mask := each.attributes["mask"], int):
            claim |= mask
    return claim


def _shown(value: Constant) -> str:
    lanes = list(map(format_lane, lane_types(value.type), value.expanded()))
    return lanes[0] if len(lanes) == 1 else f"<{', '.join(lanes)}>"
