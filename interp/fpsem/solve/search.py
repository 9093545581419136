"""Looks for a model by evaluating a formula on many inputs at once."""

from __future__ import annotations

import random
import zlib
from collections.abc import Container, Mapping, Sequence

from fpsem.solve import samples
from fpsem.terms.evaluate import Model, Table, counted_columns, evaluate_columns, look_up
from fpsem.terms.symbols import Symbol
from fpsem.terms.term import Term, postorder

_ROWS_AT_ONCE = 80  # enough to share the cost of visiting each term, and no more past a model


class Sampler:
    """Evaluates formulas over the same variables, row by row."""

    def __init__(self, formulas: Sequence[Term], skip: Container[Term] = ()) -> None:
        self.order = postorder(formulas, skip)
        self.variables = [term for term in self.order if term.op == "variable"]
        self.has_functions = any(term.op == "function" for term in self.order)

    def columns(self, batch: int, rows: int) -> dict[Term, list[int]]:
        generator = random.Random(batch)
        columns: dict[Term, list[int]] = {}
        for position, variable in enumerate(self.variables):
            if variable.sort == 1:
                odds = 0.08 if variable.data.aspect else 0.5
                columns[variable] = [generator.random() < odds for _ in range(rows)]
                continue
            values = columns[variable] = samples.column(
                variable.sort, position % 64, batch % 8, rows
            )[:]
            if batch >= 8:
                values[:] = [samples.random_value(variable.sort, generator) for _ in values]
            # Equal operands, and the formula's own constants, are where folds go wrong.
            peers = [column for other, column in columns.items() if other.sort == variable.sort][
                -4:-1
            ]
            constants = self._constants_like(variable)
            mask = (1 << variable.width) - 1
            for row in range(position % 5, rows, 5) if peers or constants else ():
                copies = peers and (not constants or generator.random() < 0.5)
                near = generator.choice(peers)[row] if copies else generator.choice(constants)
                near += generator.choice((0, 0, 0, 1, -1))
                values[row] = (near ^ generator.choice((0, 0, mask + 1 >> 1))) & mask
        return columns

    def _constants_like(self, variable: Term) -> list[int]:
        widths = (variable.width, variable.width - 1)
        return [term.data for term in self.order if term.op == "constant" and term.width in widths]

    def evaluate(
        self, columns: dict[Term, list[int]], rows: int, tables: dict[Symbol, Table] | None = None
    ) -> dict[Term, list[int]]:
        """Without `tables`, each function is an arbitrary but fixed one."""

        def call(term: Term, key: tuple[int, ...]) -> int:
            if tables is not None:
                return look_up(tables, term, key)
            noise = zlib.crc32(repr((str(term.data), [int(part) for part in key])).encode())
            if term.data.aspect:
                return noise % 16 == 0
            values = samples.simple_values(term.sort)
            return values[noise % len(values)]

        return evaluate_columns(self.order, columns, rows, call)

    def model(self, values: dict[Term, list[int]], row: int) -> Model:
        model = Model({variable: int(values[variable][row]) for variable in self.variables})
        for term in self.order if self.has_functions else ():
            if term.op == "function":
                key = tuple(int(values[arg][row]) for arg in term.args)
                model.tables.setdefault(term.data, {})[key] = int(values[term][row])
        return model


def search(
    goal: Term, sampler: Sampler, batch: int, rows: int, near: Mapping[Term, int] | None = None
) -> Model | None:
    """None proves nothing.

    Each row keeps some values of `near`, so that one operand can be a rare value that only a solver
    finds while the others are drawn to upset the arithmetic.
    """
    columns = sampler.columns(batch, rows)
    generator = random.Random(batch)
    for variable, value in (near or {}).items():
        columns[variable] = [
            value if generator.random() < 0.5 else drawn for drawn in columns[variable]
        ]
    for start in range(0, rows, _ROWS_AT_ONCE):
        some = {term: column[start : start + _ROWS_AT_ONCE] for term, column in columns.items()}
        values = sampler.evaluate(some, min(_ROWS_AT_ONCE, rows - start))
        if 1 in values[goal]:
            return sampler.model(values, values[goal].index(1))
    return None


def enumerate_all(goal: Term, sampler: Sampler) -> Model | None:
    """Try every input of a goal without functions, so None is a proof."""
    rows = 1 << sum(variable.width for variable in sampler.variables)
    values = sampler.evaluate(counted_columns(sampler.variables, range(rows)), rows)
    return sampler.model(values, values[goal].index(1)) if 1 in values[goal] else None


def simplify(goal: Term, model: Model) -> Model:
    """Another model of the goal, with values as simple as one change at a time can make them."""
    sampler = Sampler([goal])
    values = model.evaluate_all([goal])
    for variable in sampler.variables[:24]:
        options = samples.simple_values(variable.sort)
        if values[variable] in options:
            options = options[: options.index(values[variable])]
        affected = {variable}
        for term in sampler.order if options else ():
            if not affected.isdisjoint(term.args):
                affected.add(term)
        unaffected = {arg for term in affected for arg in term.args} - affected
        # Most often one of the first few will do.
        for tried in filter(None, (options[:4], options[4:])):
            columns = {term: [values[term]] * len(tried) for term in unaffected}
            part = Sampler([goal], skip=columns)
            found = part.evaluate({**columns, variable: tried}, len(tried), model.tables)
            if 1 in found[goal]:
                row = found[goal].index(1)
                values.update((term, found[term][row]) for term in affected)
                break
    simpler = {variable: values[variable] for variable in sampler.variables}
    return Model({**model.values, **simpler}, model.tables)
