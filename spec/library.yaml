define: library
summary: A library function such as `library("sin", [a])`, under the reading of the `libm` policy.
source: LangRef 22, Standard C/C++ Library Intrinsics
parameters: [name, arguments]
is: >-
  constant(arguments[0], nan)
  if hides_signaling(name, arguments) and (must_quiet or vary(i1))
  else real(name, *arguments, rounding) if libm == "rounded"
  else library_within_ulps(name, arguments) if libm == "ulp"
  else unknown_library(name, arguments)
---
define: libm
summary: The reading of the `libm` policy, unless an attribute of that name overrides it.
is: attribute("libm", policy("libm"))
---
define: hides_signaling
summary: >-
  Whether a signalling NaN stands where a quiet one would be ignored. The result is then a NaN,
  unless the op treats the NaN as quiet.
source: LangRef 22, 'llvm.pow.*' Intrinsic
parameters: [name, arguments]
is: >-
  (is_signaling(arguments[0]) and arguments[1] == 0
   or name == "pow" and arguments[0] == 1 and is_signaling(arguments[1]))
  if name in ["pow", "pown"]
  else name == "hypot" and any(is_infinite(v) for v in arguments)
       and any(is_signaling(v) for v in arguments)
---
define: is_special_case
summary: Whether C lists the function's value at these arguments.
description: >-
  It does so at zeros, infinities and NaNs (but not for `acos(0)`), outside the domain, at poles,
  where the function crosses zero, and for `pow(1, y)`. The powers of -1 count too, or an even power
  would not be even there.
source: C23, Annex F.10
parameters: [name, arguments]
is: >-
  any(not is_finite(v) or is_zero(v) and name != "acos" for v in floats(arguments))
  or name == "pown" and arguments[1] == 0
  or is_special_number(name, arguments[0], arguments[-1])
---
define: is_special_number
summary: The special cases at which the first argument `x` and the last, `y`, are finite and not zero.
parameters: [name, x, y]
is: >-
  x < 0 or x == 1 if name in ["log", "log2", "log10"]
  else x <= -1 if name == "log1p"
  else x < 0 if name == "rsqrt"
  else absolute(x) > 1 if name == "asin"
  else absolute(x) > 1 or x == 1 if name == "acos"
  else absolute(x) >= 1 if name == "atanh"
  else x <= 1 if name == "acosh"
  else is_integer(x) if name == "sinpi"
  else is_half_integer(x) if name == "cospi"
  else x < 0 and is_integer(x) if name == "tgamma"
  else x < 0 and is_integer(x) or x == 1 or x == 2 if name == "lgamma"
  else absolute(x) == 1 or x < 0 and not is_integer(y) if name == "pow"
  else name == "pown" and absolute(x) == 1
---
define: library_within_ulps
summary: A library function under `libm=ulp`. Special values are exact.
parameters: [name, arguments]
is: >-
  real(name, *arguments, rounding) if is_special_case(name, arguments)
  else within_ulps(
    real(name, *arguments, rounding),
    lambda W, mode: real(name, *[convert(v, W, "nearest-even") if is_float(v) else v for v in arguments], mode),
    policy("libm-ulps"))
---
define: unknown_library
summary: A library function under `libm=unknown`. It is arbitrary wherever no promise covers it.
parameters: [name, arguments]
is: >-
  real(name, *arguments, rounding) if is_promised(name, arguments)
  else symmetric_unknown(name, arguments) if "symmetry" in policy("libm-promises")
  else unknown_of(name, type_of(arguments[0]), arguments, rounding)
---
define: is_promised
summary: Whether `libm-promises` settles the value at these arguments.
parameters: [name, arguments]
is: >-
  "special-values" in policy("libm-promises") and is_special_case(name, arguments)
  or "exact-cases" in policy("libm-promises") and is_exact_case(name, arguments)
---
define: is_exact_case
summary: Whether the arguments are finite, and the true value is a finite float.
parameters: [name, arguments]
is: >-
  all(is_finite(v) for v in floats(arguments))
  and is_finite(real(name, *arguments, rounding))
  and real(name, *arguments, "downward") == real(name, *arguments, "upward")
---
define: unknown_of
summary: One fixed function of the arguments and the rounding mode, to which all NaNs are alike.
parameters: [name, T, arguments, mode]
is: >-
  unknown(name, T, [
    *[convert(v, v, "nearest-even") if is_float(v) else v for v in arguments], rounding_mode(mode)])
---
define: symmetric_unknown
summary: An unknown function that is even or odd wherever the true one is.
parameters: [name, arguments]
is: >-
  unknown_of(name, type_of(arguments[0]), [absolute(v) for v in arguments], rounding)
  if name in ["cos", "cosh", "cospi", "hypot"]
  else odd_unknown(name, arguments[0], arguments[1:])
  if name in ["sin", "tan", "sinpi", "asin", "atan", "atan2", "sinh", "tanh", "asinh", "atanh", "cbrt", "erf"]
     or name == "pow" and is_odd_integer(arguments[1])
     or name == "pown" and bit(arguments[1], 0)
  else unknown_of(name, type_of(arguments[0]), [
    absolute(arguments[0]) if name == "pown" or name == "pow" and is_integer(arguments[1]) else arguments[0],
    *arguments[1:]], rounding)
---
define: odd_unknown
summary: >-
  An unknown function that is odd in `x`. It cannot tell a NaN from its negation, so it must give a
  NaN there.
parameters: [name, x, others]
is: >-
  constant(x, nan) if is_nan(x)
  else negated_if(sign(x),
    unknown_of(name, type_of(x), [absolute(x), *others], mirrored_if(sign(x), rounding)))
---
define: library_status
summary: The status flags that a library function raises.
description: >-
  A correctly rounded function raises what IEEE 754 says. Under `libm=ulp`, inexact and underflow
  are open outside the special cases, as they are in C. An unknown function raises unknown flags
  wherever no promise covers it.
source: IEEE 754-2019, 9.2; C23, Annex F.10
parameters: [name, arguments]
is: >-
  raised(real(name, *arguments, rounding))
  if libm == "rounded" or any(is_signaling(v) for v in floats(arguments))
     or (is_special_case(name, arguments) if libm == "ulp" else is_promised(name, arguments))
  else raised(real(name, *arguments, rounding)) & ~(INEXACT | UNDERFLOW)
       | vary(integer(5)) & (INEXACT | UNDERFLOW)
  if libm == "ulp"
  else unknown_of("flags of " + name, integer(5), arguments, rounding)
---
define: within_error
summary: Any float within `error` of a true value, or else `nearest`, which is always allowed.
description: >-
  `below` and `above` are the true value, rounded down and up. They and `error` share a format with
  more exponent bits than that of `nearest`. An infinity counts as the power of two that follows the
  largest float, and as all beyond it. A true value that is a NaN or infinite leaves only `nearest`,
  and so do bounds on opposite sides of zero, which no rounding gives.
parameters: [nearest, below, above, error]
is: >-
  nearest if is_nan(nearest) or is_nan(below) or is_infinite(below) and is_infinite(above)
  or sign(below) != sign(above) and below != above
  else any_between(
    -float_at_most(nearest, subtract(error, outer_bound(below, above), "downward")),
    float_at_most(nearest, add(error, absolute(above if sign(above) else below), "downward")),
    sign(nearest) if is_zero(below) and is_zero(above) else sign(above), nearest)
---
define: outer_bound
summary: The magnitude of whichever bound on a true value is further from zero.
parameters: [below, above]
is: absolute(below if sign(above) else above)
---
define: float_at_most
summary: The greatest float of a format that does not exceed a wider `limit`.
parameters: [F, limit]
is: >-
  constant(F, inf)
  if has_infinity(F) and limit >= scale(constant(limit, 1), max_exponent(F) + 1, "nearest-even")
  else convert(limit, F, "downward")
---
define: any_between
summary: Any float from `low` to `high`, negated if `negative`, or else `otherwise`.
description: With the sign kept apart, one choice serves a function at x and at -x.
parameters: [low, high, negative, otherwise]
is: "[negated_if(negative, v) if low <= v <= high else otherwise for v in [vary(type_of(low))]][0]"
---
define: within_ulps
summary: Any float within so many units in the last place of a true value, or else `nearest`.
description: >-
  `true_value(W, mode)` rounds the true value to the format `W`. `ulps` is a decimal text, and is
  read as the nearest `float`.
parameters: [nearest, true_value, ulps]
is: >-
  [within_error(nearest, below, above, error_of_ulps(nearest, below, above, count))
   for count in [constant(float, number(ulps))]
   for W in [format_for_ulps(nearest, count)]
   for below, above in [[true_value(W, "downward"), true_value(W, "upward")]]][0]
---
define: format_for_ulps
summary: >-
  A format that holds every value `count` units away from a float of `F`. Comparing such a value
  with the true one, rounded to this format, loses nothing.
parameters: [F, count]
is: >-
  ieee_format(max(exponent_bits(F), 8) + 2,
    fraction_bits(F) + 1
    + [bits for bits in [1, 8, 40, 149]
       if is_integer(scale(convert(count, double, "nearest-even"), bits, "nearest-even"))][0]
    + (0 if count <= 1 << fraction_bits(F) - 1
       else max_exponent(F) - min_exponent(F) + fraction_bits(F) + 24))
---
define: error_of_ulps
summary: >-
  `count` units in the last place of `F`, at a true value from `below` to `above`. The unit is the
  gap between the two finite floats nearest to that value, so at a power of two it is the smaller gap.
source: LangRef 22, 'fpmath' Metadata
parameters: [F, below, above, count]
is: >-
  [from_bits(
     (to_bits(high if size > high else size if size > low else low) - 1 & -1 << fraction_bits(size))
     + (to_bits(scale(convert(count, size, "nearest-even"), -fraction_bits(F), "nearest-even"))
        - to_bits(constant(size, 1))),
     type_of(size))
   for size in [outer_bound(below, above)]
   for low in [scale(constant(size, 1), min_exponent(F) + 1, "nearest-even")]
   for high in [scale(constant(size, 1), max_exponent(F) + 1, "nearest-even")]][0]
---
define: rounding_mode
summary: A rounding mode as a value that can be compared and passed on.
parameters: [mode]
is: constant(integer(3), mode)
---
define: mirrored_if
summary: A rounding mode, with upward and downward exchanged if the condition holds.
parameters: [condition, mode]
is: >-
  rounding_mode("downward") if condition and rounding_mode(mode) == "upward"
  else rounding_mode("upward") if condition and rounding_mode(mode) == "downward"
  else rounding_mode(mode)
---
define: negated_if
summary: A float, negated if the condition holds.
parameters: [condition, x]
is: with_sign(x, sign(x) ^ condition)
---
define: is_integer
summary: Finite, and a whole number.
parameters: [x]
is: is_finite(x) and round_to_integral(x, "toward-zero") == x
---
define: is_odd_integer
summary: A whole number that is odd.
parameters: [x]
is: is_integer(x) and not is_zero(x) and not is_integer(scale(x, -1, "nearest-even"))
---
define: is_half_integer
summary: Midway between two whole numbers.
parameters: [x]
is: not is_integer(x) and is_integer(scale(x, 1, "nearest-even"))
