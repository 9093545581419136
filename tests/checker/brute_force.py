"""Refinement by its definition: every input, every outcome, every member. No solver takes part."""

import itertools

from fpsem.deadline import Deadline
from fpsem.ir.program import POISON, UNDEF, Constant
from fpsem.machine.explore import explore
from fpsem.machine.state import End
from fpsem.machine.step import Machine
from fpsem.solve.engines import Engines
from fpsem.solve.search import Sampler, enumerate_all
from fpsem.terms.evaluate import evaluate_columns
from fpsem.terms.term import postorder

MAX_BITS = 13


class TooManyOutcomesError(Exception):
    pass


def _small(variables):
    if sum(variable.width for variable in variables) > MAX_BITS:
        raise TooManyOutcomesError


class Enumerator(Engines):
    """Answers the machine's own questions by evaluation alone."""

    def satisfy(self, formula):
        sampler = Sampler([formula])
        values = sampler.evaluate(sampler.columns(0, 16), 16)
        if 1 in values[formula]:
            return sampler.model(values, values[formula].index(1))
        _small(sampler.variables)
        return enumerate_all(formula, sampler)


def outcomes(reading, program, arguments):
    """Each is "ub", or the set of members (bits or "poison") of one result."""
    machine = Machine(reading, program, Enumerator(Deadline(600)))
    found = set()
    for state in explore(machine, arguments, state_limit=8):
        if state.end is End.UB:
            return {"ub"}
        ((term, poison),) = state.result
        order = postorder([state.condition, term, poison])
        variables = [term for term in order if term.op == "variable"]
        _small(variables)
        rows = list(itertools.product(*(range(1 << variable.width) for variable in variables)))
        columns = {variable: [row[i] for row in rows] for i, variable in enumerate(variables)}
        values = evaluate_columns(order, columns, len(rows), None)
        once = [columns[v] for v in variables if not machine.chooser.origins[v].is_pick]
        sets = {}
        for holds, bits, bad, *choices in zip(
            values[state.condition], values[term], values[poison], *once, strict=True
        ):
            if holds:
                sets.setdefault(tuple(choices), set()).add("poison" if bad else bits)
        found.update(map(frozenset, sets.values()))
    return found


def refines_on(pair, arguments):
    source = outcomes(pair.reading, pair.source, arguments)
    if "ub" in source:
        return True
    return all(
        theirs != "ub" and any("poison" in ours or theirs <= ours for ours in source)
        for theirs in outcomes(pair.reading, pair.target, arguments)
    )


def survey(pair):
    """Whether some input fails to refine, and whether every input could be enumerated."""
    choices = [
        [Constant(p.type, (lane,)) for lane in (*range(1 << p.type.format.width), POISON, UNDEF)]
        for p in pair.source.entry.parameters
    ]
    is_complete = True
    for arguments in itertools.product(*choices):
        try:
            if not refines_on(pair, arguments):
                return True, is_complete
        except TooManyOutcomesError:
            is_complete = False
    return False, is_complete
