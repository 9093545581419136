policy: stablehlo-nan
summary: Which NaN a StableHLO op may give.
description: The specification defers to IEEE 754, which leaves the sign open and only recommends a payload.
source: StableHLO specification, errors
readings:
  arith: One that `arith` may give, as the `nan-result` policy says.
  any: Any NaN.
---
policy: stablehlo-rounding
summary: What `stablehlo.convert` gives for a value that the result's format cannot hold.
description: The specification marks this as to be decided.
source: StableHLO specification, convert
readings:
  nearest-even: The nearest value, ties to even, as the reference interpreter gives.
  either-neighbour: The value below it or the value above it.
---
policy: stablehlo-misfit
summary: What `stablehlo.convert` gives for a NaN, or for a float outside the range of the integer type.
description: The specification marks this as to be decided.
source: StableHLO specification, convert
readings:
  unspecified: Any integer.
  saturate: The nearest integer of the type, and 0 for a NaN, as the reference interpreter gives.
  poison: Poison, as `arith.fptosi` gives.
---
policy: stablehlo-overflow
summary: What StableHLO's integer arithmetic and conversions give for a result outside the type's range.
description: The specification leaves this to the implementation.
source: StableHLO specification, errors
readings:
  wrap: Its low bits, as the reference interpreter gives.
  unspecified: Any integer.
---
policy: stablehlo-integer-errors
summary: >-
  What StableHLO gives for an integer division by zero, for the least integer divided by -1, and for a
  shift by the width or more.
description: The specification leaves these to the implementation.
source: StableHLO specification, errors
readings:
  unspecified: Any integer.
  xla: >-
    What XLA gives. `x / 0` has every bit set and `x % 0` is `x`; the least integer by -1 is itself,
    with the remainder 0; a shift moves every bit out.
  poison: Poison.
---
policy: stablehlo-rsqrt
summary: Whether `stablehlo.rsqrt` may round twice.
description: The specification names IEEE 754's rSqrt, and compilers lower it to `math.rsqrt`, which may.
source: StableHLO specification, rsqrt
readings:
  either: It is the library function, or a square root and a division.
  function: It is the library function.
---
policy: stablehlo-total-order
summary: Which floats a `TOTALORDER` comparison takes to be equal.
description: The specification asks for a combination of totalOrder and compareQuietEqual, and does not say which.
source: StableHLO specification, compare
readings:
  bits: Those with the same bits, as in XLA.
  quiet-equal: Those that `FLOAT` does, so the two zeros are equal and no NaN is.
