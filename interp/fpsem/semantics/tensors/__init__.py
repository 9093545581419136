"""Interprets a program over tensors lazily, along one path, down to operations on scalars.

A tensor is its sizes and a function from indices to `nodes`. `paths` decides each condition on
indices, `scalars` makes the nodes, `run` follows the program, `builtins` are what the spec's
tensor ops are written in, and `residual` writes nodes out as a function on scalars.
"""
