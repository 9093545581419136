"""Concrete memory for a run that tracks margins. Its contents are drawn as they are read."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fpsem.checker.cells import is_cell
from fpsem.checker.layouts import Layout
from fpsem.terms.evaluate import Model
from fpsem.terms.rewrite import substitute_all
from fpsem.terms.term import Term, constant, variables_of


class Buffers:
    def __init__(self, layout: Layout, model: Model, draw: Callable[[Term], int]) -> None:
        self._layout, self._model, self._draw = layout, model, draw

    def placed(self, terms: Sequence[Term]) -> list[Term]:
        """With numbers for the addresses, and for what the caller and the callees leave there."""
        pinned, values = self._layout.pinned(terms), self._model.values
        cells = list(filter(is_cell, variables_of(pinned)))
        for each in cells:
            if each not in values:
                values[each] = 0 if isinstance(each.sort, int) else self._draw(each)
        return substitute_all(pinned, {each: constant(each.sort, values[each]) for each in cells})

    def completed(self) -> Model:
        return self._layout.completed(self._model)
