"""Replays a case's witness on the machine."""

from fpsem.checker.obligations import obligations
from fpsem.checker.pair import make_pair
from fpsem.checker.prove import engines_for
from fpsem.checker.refinement import Refinement, Violation
from fpsem.checker.strategies.totality import has_no_undefined_behaviour
from fpsem.deadline import Deadline
from fpsem.machine.explore import explore
from fpsem.machine.state import behaviour_of
from fpsem.machine.step import Machine
from fpsem.outcomes.arguments import parse_arguments
from fpsem.outcomes.given import Given
from fpsem.spec.reading import Reading


def shows(spec, case, expected, witness):
    """Whether, in some environment, the target does on these arguments what the source cannot."""
    sides = case.side("source"), case.side("target")
    if "flag_gained" in witness:
        has_it = [
            any(witness["flag_gained"] in step.flags for step in side.function.instructions())
            for side in sides
        ]
        return has_it == [False, True]
    pair = make_pair(Reading(spec, expected.profile, expected.policies), *sides, expected.settings)
    if "speculatable" in pair.target.entry.properties - pair.source.entry.properties:
        pair = has_no_undefined_behaviour(pair, pair.target.entry)
    engines = engines_for(pair.reading, Deadline(120))
    given = Given(pair.source, witness["args"]) if pair.source.outside.has_pointers else None
    arguments = given.arguments if given else parse_arguments(pair.source.entry, witness["args"])
    memory = given and given.memory()
    if not pair.world.gives_undef and any("undef" in text for text in witness["args"]):
        return False

    def behaviour(program):
        machine = Machine(pair.reading, program, engines, pair.world, memory)
        return behaviour_of(explore(machine, arguments), machine.chooser)

    source, target = behaviour(pair.source), behaviour(pair.target)
    refinement = Refinement(source, target, engines)
    formulas = obligations(source, target)
    formulas = memory.specialise(formulas, None) if memory else formulas
    return any(isinstance(refinement.decide(formula), Violation) for formula in formulas)
