op: tosa.reciprocal
summary: One divided by a float, within one unit in the last place.
source: TOSA 1.0.2, RECIPROCAL
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.reciprocal.bound
    says: The error is at most one unit in the last place.
    gives: tosa_within_ulps(divide(1, a, "nearest-even"), divide(1, fp64(a), "nearest-even"), 1)
examples:
  - {type: half, args: [3], gives: [0x3555, 0x3556]}
  - {type: half, args: [-inf], gives: [-0.0]}
  - {type: half, args: [0.0], gives: [inf]}
---
op: tosa.rsqrt
summary: The reciprocal of the square root, within two units in the last place.
source: TOSA 1.0.2, RSQRT
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
let: {reference: 'real("rsqrt", fp64(a), "nearest-even")'}
rules:
  - id: tosa.rsqrt.two-steps
    says: A root and a division, each rounded, are within the bound.
    when: vary(i1)
    gives: divide(1, square_root(a, "nearest-even"), "nearest-even")
  - id: tosa.rsqrt.bound
    says: The error is at most two units in the last place.
    gives: tosa_within_ulps(real("rsqrt", a, "nearest-even"), reference, 2)
examples:
  - {type: half, args: [2], gives: [0x39A7, 0x39A8, 0x39A9, 0x39AA]}
  - {type: half, args: [-0.0], gives: [-inf]}
---
op: tosa.exp
summary: The power of e, with an error that grows with the operand.
source: TOSA 1.0.2, EXP
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.exp.bound
    says: The relative error is at most k + 2·|a| times the format's precision, where k is 3 for float and otherwise 1.
    gives: "tosa_function(\"exp\", a, lambda x, r: tosa_error(F, r, tosa_exp_units(F, x)))"
examples:
  - {type: half, args: [1], allows: [0x416C, 0x4173], forbids: [0x416B, 0x4174]}
  - {type: half, args: [0.0], gives: [1]}
  - {type: float, args: [100], gives: [inf]}
---
op: tosa.log
summary: The natural logarithm, with an absolute error near 1.
source: TOSA 1.0.2, LOG
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.log.bound
    says: The error is at most the format's precision times 5·|log a| or 0.5, whichever is greater.
    gives: "tosa_function(\"log\", a, lambda x, r: tosa_error(F, at_least(0.5, fp64_product([absolute(r), 5])), 1))"
examples:
  - {type: half, args: [1], allows: [0.0, 0.00048828125, -0.00048828125], forbids: [0.0005]}
  - {type: half, args: [0.0], gives: [-inf]}
  - {type: half, args: [-1], allows: [nan], forbids: [0.0, -inf]}
---
op: tosa.sin
summary: The sine, with about half the format's precision.
source: TOSA 1.0.2, SIN
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.sin.bound
    says: The error is at most 2·|a| times the square root of the format's precision, or π times the smallest normal number.
    gives: >-
      tosa_function("sin", a, lambda x, r: at_least(
        fp64_product([fp64(smallest_normal(F)), 3.141592653589793]),
        tosa_wave_error(F, fp64_product([absolute(x), 2]))))
examples:
  - {type: half, args: [1], allows: [0.78, 0.9], forbids: [0.77, 0.91]}
  - {type: half, args: [-0.0], gives: [-0.0]}
---
op: tosa.cos
summary: The cosine, with about half the format's precision.
source: TOSA 1.0.2, COS
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.cos.bound
    says: The error is at most 1 + |a| times the square root of the format's precision.
    gives: "tosa_function(\"cos\", a, lambda x, r: tosa_wave_error(F, fp64_sum([absolute(x), 1])))"
examples:
  - {type: half, args: [1], allows: [0.48, 0.6], forbids: [0.47, 0.61]}
  - {type: half, args: [0.0], gives: [1]}
---
op: tosa.tanh
summary: The hyperbolic tangent, with four times the error of exp.
source: TOSA 1.0.2, TANH
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.tanh.bound
    says: The relative error is four times that of exp, and half the format's precision is always allowed.
    gives: >-
      tosa_function("tanh", a, lambda x, r:
        tosa_error(F, at_least(0.5, fp64_product([absolute(r), 4, tosa_exp_units(F, x)])), 1))
examples:
  - {type: half, args: [1], allows: [0.754, 0.77], forbids: [0.752, 0.772]}
  - {type: half, args: [-inf], gives: [-1]}
---
op: tosa.erf
summary: The error function, within five units in the last place.
source: TOSA 1.0.2, ERF
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
rules:
  - id: tosa.erf.special
    says: An infinity gives 1 with its sign.
    when: is_infinite(a)
    gives: with_sign(constant(F, 1), sign(a))
  - id: tosa.erf.bound
    says: The error is at most five units in the last place.
    gives: tosa_within_ulps(real("erf", a, "nearest-even"), real("erf", fp64(a), "nearest-even"), 5)
examples:
  - {type: half, args: [1], allows: [0x3AB9, 0x3AC2], forbids: [0x3AB8, 0x3AC3]}
  - {type: half, args: [inf], gives: [1]}
---
op: tosa.sigmoid
summary: The logistic function, 1 / (1 + exp(-a)).
source: TOSA 1.0.2, SIGMOID
operands: {a: F}
result: F
traits: [elementwise, strict, tosa-math]
let: {reference: logistic(fp64(a))}
rules:
  - id: tosa.sigmoid.special
    says: Zeros, infinities and NaNs are exact.
    when: is_zero(a) or not is_finite(a)
    gives: logistic(a)
  - id: tosa.sigmoid.bound
    says: The relative error is at most 2·(1 + |a|) times the format's precision.
    gives: tosa_within(logistic(a), reference, tosa_error(F, reference, fp64_product([fp64_sum([absolute(fp64(a)), 1]), 2])))
examples:
  - {type: half, args: [1], allows: [0.729, 0.733], forbids: [0.727, 0.735]}
  - {type: half, args: [0.0], gives: [0.5]}
---
op: tosa.pow
summary: One float to the power of another, with the error of exp(b·log a).
source: TOSA 1.0.2, POW
operands: {a: F, b: F}
result: F
traits: [elementwise, strict, tosa-math]
let:
  usual: real("pow", a, b, "nearest-even")
  reference: real("pow", fp64(a), fp64(b), "nearest-even")
  power: fp64_product([fp64(b), real("log", fp64(a), "nearest-even")])
  power_error: >-
    tosa_error(F, at_least(fp64_product([absolute(fp64(b)), 0.55]), fp64_product([tosa_size(F, power), 5.5])), 1)
rules:
  - id: tosa.pow.undefined
    says: A negative base, an operand that is not finite, or zero to a power that is not positive gives poison.
    when: not is_finite(a) or not is_finite(b) or a < 0 or a == 0 and b <= 0
    gives: poison
  - id: tosa.pow.zero-base
    says: A zero base gives a zero.
    when: a == 0
    gives: with_zero_sign(usual, vary(i1))
  - id: tosa.pow.zero-power
    says: A zero power gives 1.
    when: b == 0
    gives: usual
  - id: tosa.pow.bound
    says: The error is what the bounds of log, mul and exp add up to.
    gives: >-
      tosa_within(usual, reference, fp64_sum([
        fp64_product([reference, real("expm1", power_error, "nearest-even")]),
        tosa_error(F, reference, tosa_exp_units(F, fp64_sum([power, power_error])))]))
examples:
  - {type: half, args: [2, 3], allows: [8, 7.9, 8.1], forbids: [7.8, 8.2]}
  - {type: half, args: [-2, 2], gives: [poison]}
  - {type: half, args: [5, 0.0], gives: [1]}
