"""Reads TVMScript text, which is never executed, and TVM's live expressions. TVM is not imported.

Nothing but the type of an immediate is folded, so `x * 0.0` stays a product. Each node becomes
one op:

- `tvm.add`, `sub`, `mul`, `div`, `mod`, `floordiv`, `floormod`, `min` and `max`. TVM has no node
  for negation: `-x` is `x * -1`.
- `tvm.compare`, whose `predicate` is eq, ne, lt, le, gt or ge; `tvm.and`, `tvm.or` and `tvm.not`.
- `tvm.select` and `tvm.if_then_else`. An `if` statement is the latter, with both arms computed.
- `tvm.cast` and `tvm.reinterpret`. Operands of different types get the casts that TVM would add.
- `tvm.<intrinsic>`, for those in `nodes.FLOAT_INTRINSICS`, and `tvm.isnan`, `ldexp`, `bitwise_and`,
  `bitwise_or`, `bitwise_xor`, `bitwise_not`, `shift_left`, `shift_right`, `clz` and `popcount`.
  `tvm.isinf` and `isfinite` take floats, and `tvm.abs` integers; a float's `abs` is `fabs`.

An op on unsigned integers, of which `bool` is one, has the attribute `unsigned`, except for the
logical ops, the selections and `reinterpret`. A cast to one has `to_unsigned`.

An elementwise kernel takes its scalar parameters and input buffers, and returns the buffers that it
writes, each in the order of the signature; its `slots` say which. Buffers are `VectorType`, and are
taken not to overlap. Scalar and vector operands may mix; a scalar that is stored goes through
`vector.broadcast`. Any other kernel is read as a nest of loops, whose parameters are buffers.
"""

from fpsem.syntax.tvm.live import from_expressions
from fpsem.syntax.tvm.script import read

__all__ = ["from_expressions", "read"]
