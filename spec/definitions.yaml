define: rounding
summary: The instruction's rounding mode, which is to nearest, ties to even, unless it names another.
is: >-
  dynamic_rounding() if attribute("rounding", "") == "dynamic"
  else attribute("rounding", "nearest-even")
---
define: floats
summary: The floats among some values.
parameters: [values]
is: "[v for v in values if is_float(v)]"
---
define: is_finite
summary: Neither infinite nor a NaN.
parameters: [x]
is: not is_nan(x) and not is_infinite(x)
---
define: is_normal
summary: Finite, and neither zero nor subnormal.
parameters: [x]
is: is_finite(x) and not is_zero(x) and not is_subnormal(x)
---
define: unordered
summary: One of the two is a NaN.
parameters: [a, b]
is: is_nan(a) or is_nan(b)
---
define: in_classes
summary: Whether a float is in one of the ten classes that a mask selects, signalling NaNs lowest.
source: LangRef 22, 'llvm.is.fpclass' Intrinsic
parameters: [x, mask]
is: >-
  mask & 1 != 0 and is_signaling(x)
  or mask & 2 != 0 and is_nan(x) and not is_signaling(x)
  or any(
    (mask & negative != 0 if sign(x) else mask & positive != 0) and test(x)
    for test, negative, positive in [
      [is_infinite, 4, 512], [is_normal, 8, 256], [is_subnormal, 16, 128], [is_zero, 32, 64]])
---
define: signed_minimum
summary: The least value of a signed integer type.
parameters: [I]
is: constant(I, 1 << width(I) - 1)
