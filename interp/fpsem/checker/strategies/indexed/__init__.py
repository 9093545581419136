"""Compares tensors at one symbolic index, and folds by their ranges, starts and bodies.

`comparison` runs both sides and says what must be shown. `claims` shows it, by goals on scalars,
and `ownership` checks that no choice of the source is asked to be two things. `guesses` proposes
which values to pair, `witnesses` looks for a counterexample of a small shape, and `strategy` orders
it all.
"""
