define: extremum
summary: Every minimum and maximum, by what it does with NaNs and with zeros.
description: |
  `side` is `min` or `max`.

  | `nans` | A NaN and a number give |
  |---|---|
  | `propagate` | a NaN |
  | `skip` | the number |
  | `skip-quiet` | the number, but a NaN if it is signalling |
  | `skip-quiet-or-all` | the number, or a NaN too if it is signalling |
  | `either` | either operand |
  | `first`, `second` | that operand |

  | `zeros` | Two zeros give |
  |---|---|
  | `ordered` | the result of counting -0 as less than +0 |
  | `either-operand` | either operand |
  | `either-sign` | a zero of either sign |
  | `first`, `second` | that operand |
parameters: [side, nans, zeros, a, b]
is: >-
  extremum_of_nan(nans, a, b) if unordered(a, b)
  else with_zero_sign(a, extremum_zero_sign(side, zeros, a, b)) if is_zero(a) and is_zero(b)
  else a if (a < b if side == "min" else a > b) else b
---
define: extremum_of_nan
summary: A minimum or maximum of which at least one operand is a NaN.
parameters: [nans, a, b]
is: >-
  a if nans == "first" else b if nans == "second" else either(a, b) if nans == "either"
  else (a if is_nan(a) else b)
  if nans == "propagate"
     or nans != "skip" and (is_signaling(a) or is_signaling(b)) and (nans == "skip-quiet" or vary(i1))
  else (b if is_nan(a) else a)
---
define: extremum_zero_sign
summary: The sign of the minimum or maximum of two zeros.
parameters: [side, zeros, a, b]
is: >-
  sign(a) if zeros == "first" else sign(b) if zeros == "second"
  else either(sign(a), sign(b)) if zeros == "either-operand"
  else vary(i1) if zeros == "either-sign"
  else (sign(a) or sign(b)) if side == "min" else (sign(a) and sign(b))
