function: erf
summary: The error function.
source: C23, Annex F.10
parameters: [x]
facts:
  - id: fact.erf.nan
    says: The result is a NaN only at a NaN.
    holds: is_nan(result) == is_nan(x)
  - id: fact.erf.zero
    says: A zero is returned as it is.
    when: is_zero(x)
    holds: same_bits(result, x)
  - id: fact.erf.limit
    says: The value at an infinity is 1, with that sign.
    when: is_infinite(x)
    holds: absolute(result) == 1
  - id: fact.erf.sign
    says: The result has the argument's sign.
    when: not is_nan(result)
    holds: sign(result) == sign(x)
  - id: fact.erf.range
    says: The result is within [-1, 1].
    when: not is_nan(result)
    holds: absolute(result) <= 1
  - id: fact.erf.odd
    says: The function is odd.
    when: not is_nan(result)
    holds: is_odd_in("erf", result, [x], mode)
---
function: erfc
summary: 1 less the error function.
source: C23, Annex F.10
parameters: [x]
facts:
  - id: fact.erfc.nan
    says: The result is a NaN only at a NaN.
    holds: is_nan(result) == is_nan(x)
  - id: fact.erfc.sign
    says: The sign is positive.
    when: not is_nan(result)
    holds: not sign(result)
  - id: fact.erfc.zero
    says: The value at zero is 1.
    when: is_zero(x)
    holds: result == 1
  - id: fact.erfc.side
    says: The result is within [1, 2] for a negative argument, and otherwise at most 1.
    when: not is_nan(result)
    holds: 1 <= result <= 2 if sign(x) else result <= 1
  - id: fact.erfc.limits
    says: The value is 2 at -∞ and 0 at +∞.
    when: is_infinite(x)
    holds: result == 2 if sign(x) else result == 0
---
function: tgamma
summary: The gamma function.
source: C23, Annex F.10
parameters: [x]
facts:
  - id: fact.tgamma.nan
    says: The result is a NaN exactly at NaNs, -∞ and the negative integers.
    holds: is_nan(result) == (is_nan(x) or x == -inf or x < 0 and is_integer(x))
  - id: fact.tgamma.infinity
    says: The value at +∞ is +∞.
    when: x == inf
    holds: result == inf
  - id: fact.tgamma.pole
    says: A zero gives an infinity of its sign.
    when: is_zero(x)
    holds: is_infinite(result) and sign(result) == sign(x)
  - id: fact.tgamma.positive
    says: A positive argument gives at least 1/2.
    when: x > 0
    holds: result >= 0.5
---
function: lgamma
summary: The natural logarithm of the gamma function's magnitude.
source: C23, Annex F.10
parameters: [x]
facts:
  - id: fact.lgamma.nan
    says: The result is a NaN only at a NaN.
    holds: is_nan(result) == is_nan(x)
  - id: fact.lgamma.poles
    says: Infinities, and integers that are not positive, give +∞.
    when: is_infinite(x) or x <= 0 and is_integer(x)
    holds: result == inf
  - id: fact.lgamma.zero
    says: The value at 1 and at 2 is +0.
    when: x == 1 or x == 2
    holds: same_bits(result, 0)
