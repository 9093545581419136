"""Decides an obligation about memory, if it can, as one about plain numbers.

For a proof, each load and each test of an address stands for an arbitrary value. For a
counterexample, the buffers are given places. Only what neither settles meets the engines whole.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

from fpsem.checker.cells import generalised
from fpsem.checker.layouts import Layout, layouts
from fpsem.checker.refinement import Closed, Refinement, Violation
from fpsem.errors import UndecidedError
from fpsem.solve.engines import Engines
from fpsem.terms.term import TRUE, Term

_FIRST_TRY, _EACH_LAYOUT = 0.3, 0.25  # seconds


def decide_over_buffers(refinement: Refinement, formula: Term) -> Violation | Closed:
    engines = refinement.engines
    sides = refinement.source.chooser.origins, refinement.target.chooser.origins
    general = generalised(formula, lambda term: any(term in side for side in sides))

    def attempt(formula: Term, engines: Engines) -> Violation | Closed | None:
        with contextlib.suppress(UndecidedError):
            return refinement.decide(formula, engines)
        return None

    def placed(options: Iterable[Layout]) -> Violation | None:
        seen = {TRUE}
        for layout in options:
            (pinned,) = layout.pinned([formula])
            if pinned not in seen:
                seen.add(pinned)
                brief = engines.until(engines.deadline.within(_EACH_LAYOUT), is_brief=True)
                if isinstance(found := attempt(pinned, brief), Violation):
                    return found._replace(formula=formula, model=layout.completed(found.model))
        return None

    answer = attempt(general, engines.until(engines.deadline.within(_FIRST_TRY), is_brief=True))
    if isinstance(answer, list):
        return answer
    if found := placed(layouts()):
        return found
    if answer is None:
        answer = attempt(general, engines.until(engines.deadline.share(0.6)))
        if isinstance(answer, list):
            return answer
    answer = refinement.decide(formula)
    if isinstance(answer, Violation):
        return placed([Layout(has_poison=True), Layout(0, has_poison=True)]) or answer
    return answer
