"""For `check`: a short search for the input on which two sides round furthest apart."""

from __future__ import annotations

from collections.abc import Sequence

from fpsem.checker.goals import Goal
from fpsem.checker.replay import Replay, replay
from fpsem.deadline import Deadline
from fpsem.numerics.formats import Format
from fpsem.studies.accuracy.choices import nominal
from fpsem.studies.accuracy.domains import Domain, ordinal_of
from fpsem.studies.accuracy.question import Question
from fpsem.studies.accuracy.search import Row, climb
from fpsem.terms.evaluate import Model, evaluate_columns
from fpsem.terms.term import Term, postorder

_WORK = 12_000  # terms to evaluate
_MOST_ROWS, _FEWEST_ROWS = 600, 24
_MOST_SIMPLIFIED = 6  # inputs
_LONGEST = 200  # instructions


class _Distances:
    """Of the executions that take no liberty. Overflow and underflow are other faults."""

    def __init__(self, question: Question, settings: dict[Term, int]) -> None:
        self.lanes = [
            nominal([each.reference.data, each.value, each.reference_is_void, each.is_void])
            for each in question.outputs
        ]
        self.order = postorder(term for lane in self.lanes for term in lane)
        variables = [term for term in self.order if term.op == "variable"]
        self.inputs = [term for term in variables if term in question.domains]
        self.domains = [question.domains[term] for term in self.inputs]
        self.fixed = {term: settings.get(term, 0) for term in variables}
        self._floats = [t for t in self.order if t.op != "constant" and isinstance(t.sort, Format)]

    def encodings(self, row: Row) -> dict[Term, int]:
        return dict(zip(self.inputs, map(Domain.encoding, self.domains, row), strict=True))

    def score(self, rows: Sequence[Row]) -> list[float]:
        """The number of floats between the results, up to a binade's worth: by then all is lost."""
        assignments = [self.fixed | self.encodings(row) for row in rows]
        columns = {term: [each[term] for each in assignments] for term in self.fixed}
        values = evaluate_columns(self.order, columns, len(rows), lambda term, key: 0)
        scores = [0.0] * len(rows)
        for ours, theirs, *voids in self.lanes:
            for row in range(len(rows)):
                a, b = (ordinal_of(ours.sort, values[side][row]) for side in (ours, theirs))
                if not any(values[void][row] for void in voids):
                    scores[row] = max(scores[row], min(abs(a - b), ours.format.smallest_normal))
        for term in self._floats:
            format = term.format
            for row, bits in enumerate(values[term]):
                if format.is_subnormal(bits) or format.magnitude(bits) > format.largest:
                    scores[row] = -1.0
        return scores

    def simplified(self, row: Row, score: float) -> Row:
        """With values of few bits, near 1 if they can be."""
        for position, domain in enumerate(self.domains[:_MOST_SIMPLIFIED]):
            if not isinstance(domain.sort, Format):
                continue
            bits, spare = domain.encoding(row[position]), domain.sort.fraction_bits
            short = [bits >> cut << cut for cut in range(spare, 0, -max(1, spare // 6))]
            plain = [domain.near(2.0**power) for power in (0, 1, -1, 4, 12, 25, -25, 54, -54)]
            options = [*plain, *(ordinal_of(domain.sort, each) for each in short)]
            rows = [(*row[:position], option, *row[position + 1 :]) for option in options]
            scored = zip(rows, self.score(rows), strict=True)
            row = next((each for each, found in scored if found >= score), row)
        return row


def widest(pair: Goal, first: Replay, deadline: Deadline) -> Replay | None:
    """A replayed difference that is greater than the first one, if the search finds any."""
    if sum(1 for _ in pair.source.entry.instructions()) > _LONGEST:
        return None
    question = Question(pair, {}, "source", deadline)
    given = first.environment.values
    settings = {term: value for term, value in given.items() if term.data.kind == "setting"}
    distances = _Distances(question, settings)
    budget = min(_MOST_ROWS, _WORK // len(distances.order))
    if budget < _FEWEST_ROWS or not distances.inputs:
        return None
    start = tuple(
        domain.clamp(ordinal_of(domain.sort, given.get(term, 0)))
        for term, domain in zip(distances.inputs, distances.domains, strict=True)
    )
    best = climb(distances.domains, distances.score, budget, deadline, [start])[:1]
    before, *after = distances.score([start, *best])
    if not after or after[0] <= max(before, 1):
        return None
    values = distances.encodings(distances.simplified(best[0], after[0]))
    return replay(pair, Model(settings | values), first.source.machine.engines.until(deadline))
