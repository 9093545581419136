trait: stablehlo-math
summary: The op computes a float under StableHLO's rules.
---
stage: stablehlo-nan
summary: StableHLO promises nothing of a NaN's bits.
source: StableHLO specification, errors
at: result
traits: [stablehlo-math]
rules:
  - id: stablehlo.any-nan
    says: A NaN result may be any NaN.
    policy: {stablehlo-nan: any}
    when: is_nan(value)
    gives: with_nan(value, vary(i1), vary(integer(fraction_bits(value))))
---
define: stablehlo_unsigned
summary: Whether an integer type counts as unsigned. A Boolean does, and any other if its type is `ui`.
parameters: [I]
is: width(I) == 1 or attribute("unsigned", False)
---
define: stablehlo_widened
summary: The same integer in a type of more bits.
parameters: [a, bits]
is: zero_extend(a, bits) if stablehlo_unsigned(a) else sign_extend(a, bits)
---
define: stablehlo_less
summary: Whether one integer is less than another.
parameters: [a, b]
is: unsigned_less(a, b) if stablehlo_unsigned(a) else signed_less(a, b)
---
define: stablehlo_integer
summary: The result of integer arithmetic, which `compute` does at any width.
parameters: [compute, arguments]
let:
  wrapped: compute(*arguments)
  wide: 2 * width(wrapped) + 1
cases:
  policy("stablehlo-overflow") == "wrap": wrapped
  compute(*[stablehlo_widened(v, wide) for v in arguments]) == stablehlo_widened(wrapped, wide): wrapped
  otherwise: vary(type_of(wrapped))
---
define: stablehlo_error
summary: The result of an integer op that has none, given what XLA makes of it.
parameters: [in_xla]
cases:
  policy("stablehlo-integer-errors") == "xla": in_xla
  policy("stablehlo-integer-errors") == "poison": constant(in_xla, poison)
  otherwise: vary(type_of(in_xla))
---
define: stablehlo_extremum
summary: The minimum or the maximum of two floats, integers or Booleans.
parameters: [side, a, b]
cases:
  is_float(a): extremum(side, "propagate", "ordered", a, b)
  side == "min": a if stablehlo_less(a, b) else b
  otherwise: b if stablehlo_less(a, b) else a
