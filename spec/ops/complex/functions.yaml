family: complex-to-real
op: complex.$name
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A}
result: F
traits: [strict, math]
flags: [fast-math]
rules:
  - {id: complex.$name.formula, says: $says, gives: $formula}
examples:
  - {types: {F: float, A: "{ float, float }"}, args: [$at], gives: [$result]}
members:
  abs:
    summary: The modulus.
    $says: The larger part is taken out of the root, so that no square overflows.
    $formula: modulus(*z)
    $at: "{-3, 4}"
    $result: 5
  angle:
    summary: The argument, from -π to π.
    $says: It is the angle of the point that the parts make.
    $formula: library("atan2", z[::-1])
    $at: "{-1, 0.0}"
    $result: 0x40490FDB
---
family: complex-functions
op: complex.$name
description: >-
  MLIR names the function and promises no accuracy. The meaning here is the formula to which release
  22 lowers it, with each step rounded and each real function as the `libm` policy says.
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A}
result: any A
traits: [strict, math]
flags: [fast-math]
let: {x: "z[0]", y: "z[1]", zero: "constant(x, 0)"}
examples:
  - {types: {A: "{ float, float }"}, args: [$at], gives: [$result]}
members:
  sign:
    summary: The number of modulus 1 in the same direction.
    $at: "{0.0, -4}"
    $result: "{0.0, -1}"
    examples:
      - {types: {A: "{ float, float }"}, args: ["{-0.0, 0.0}"], gives: ["{-0.0, 0.0}"]}
    rules:
      - {id: complex.sign.zero, says: A zero is left as it is., when: is_zero(x) and is_zero(y), gives: z}
      - {id: complex.sign.formula, says: Each part is divided by the modulus., gives: "as_one([fdiv(part, size) for size in [modulus(x, y)] for part in z])"}
  exp:
    summary: The power of e.
    $at: "{1, 0.0}"
    $result: "{0x402DF854, 0.0}"
    rules:
      - id: complex.exp.formula
        says: It is exp(x) (cos y + i sin y). If exp(x) overflows, it is applied as two factors exp(x / 2).
        gives:
          let:
            whole: library("exp", [x])
            root: library("exp", [fmul(x, 0.5)])
            scaled: "lambda part: fmul(fmul(root, part), root) if whole == inf else fmul(whole, part)"
          is: 'as_one([scaled(library("cos", [y])), zero if is_zero(y) else scaled(library("sin", [y]))])'
  expm1:
    summary: The power of e, minus one.
    $at: "{-inf, 0.0}"
    $result: "{-1, 0.0}"
    rules:
      - id: complex.expm1.formula
        says: The real part is expm1(x) cos y + (cos y - 1), where a series gives the last term if y is small.
        gives:
          let:
            grown: library("expm1", [x])
            square: fmul(y, y)
            of_double: "lambda text: convert(constant(double, number(text)), x, 'nearest-even')"
            coefficients: >-
              ["4.7377507964246204691685e-14", "-1.1470284843425359765671e-11", "2.0876754287081521758361e-9",
               "-2.7557319214999787979814e-7", "2.4801587301570552304991e-5", "-1.3888888888888872993737e-3",
               "4.1666666666666666609054e-2"]
            tail: >-
              fold(lambda total, next: fused_multiply_add(total, square, next, "nearest-even"),
                   [of_double(text) for text in coefficients])
            series: fadd(fmul(fmul(square, square), tail), fmul(-0.5, square))
            shortfall: fadd(library("cos", [y]), -1) if square >= of_double("0.61685") else series
          is: >-
            as_one([fadd(fmul(grown, fadd(shortfall, 1)), shortfall),
             zero if is_zero(y) else fmul(fadd(grown, 1), library("sin", [y]))])
  log:
    summary: The natural logarithm.
    $at: "{-1, 0.0}"
    $result: "{0.0, 0x40490FDB}"
    rules:
      - {id: complex.log.formula, says: It is the logarithm of the modulus and the argument., gives: "as_one(complex_logarithm(x, y))"}
  log1p:
    summary: The natural logarithm of one plus the operand.
    $at: "{1, 0.0}"
    $result: "{0x3F317218, 0.0}"
    rules:
      - id: complex.log1p.formula
        says: The logarithm of the modulus is that of the larger part, and half that of one plus the squared ratio.
        gives:
          let:
            shifted: fadd(x, 1)
            parts: sorted_magnitudes(shifted, y)
            ratio: fdiv(parts[0], parts[1])
            excess: x if shifted > absolute(y) else fsub(parts[1], 1)
            size: fadd(fmul(0.5, library("log1p", [fmul(ratio, ratio)])), library("log1p", [excess]))
          is: 'as_one([parts[0] if is_nan(size) else size, library("atan2", [y, shifted])])'
  sqrt:
    summary: The square root whose real part is not negative.
    $at: "{4, 0.0}"
    $result: "{2, 0.0}"
    rules:
      - {id: complex.sqrt.formula, says: It has the root of the modulus and half the argument., gives: "as_one(complex_root(x, y))"}
  rsqrt:
    summary: The reciprocal of the square root.
    $at: "{4, 0.0}"
    $result: "{0.5, -0.0}"
    examples:
      - {types: {A: "{ float, float }"}, args: ["{0.0, 0.0}"], allows: ["{inf, nan}"]}
      - {types: {A: "{ float, float }"}, args: ["{inf, 1}"], gives: ["{0.0, -0.0}"]}
    rules:
      - id: complex.rsqrt.pole
        says: A zero gives an infinity with no direction.
        when: is_zero(x) and is_zero(y)
        gives: "as_one([constant(x, inf), constant(x, nan)])"
      - id: complex.rsqrt.infinite
        says: An infinite real part, or a NaN beside an infinite imaginary part, gives a zero.
        when: is_infinite(x) or is_nan(x) and is_infinite(y)
        gives: "as_one([with_sign(zero, sign(x)), with_sign(zero, not sign(y))])"
      - id: complex.rsqrt.formula
        says: It has the reciprocal root of the modulus and half the argument, negated.
        gives:
          let:
            inverse_root: 'lambda v: either(library("rsqrt", [v]), fdiv(1, square_root(v, "nearest-even")))'
            parts: sorted_magnitudes(x, y)
            scaled: fmul(inverse_root(parts[1]), square_root(inverse_root(one_plus_squared_ratio(*parts)), "nearest-even"))
            size: inverse_root(parts[0]) if is_nan(scaled) else scaled
            angle: fmul(library("atan2", [y, x]), -0.5)
          is: 'as_one([fmul(size, library("cos", [angle])), fmul(size, library("sin", [angle]))])'
  sin:
    summary: The sine.
    $at: "{1, 0.0}"
    $result: "{0x3F576AA4, 0.0}"
    rules:
      - id: complex.sin.formula
        says: It is sin x cosh y + i cos x sinh y, where both hyperbolic functions come from one exp(y).
        gives:
          let: {halves: half_exponentials(y)}
          is: 'as_one([fmul(fadd(*halves), library("sin", [x])), fmul(fsub(*halves), library("cos", [x]))])'
  cos:
    summary: The cosine.
    $at: "{0.0, 0.0}"
    $result: "{1, 0.0}"
    rules:
      - id: complex.cos.formula
        says: It is cos x cosh y - i sin x sinh y, where both hyperbolic functions come from one exp(y).
        gives:
          let: {halves: "half_exponentials(y)[::-1]"}
          is: 'as_one([fmul(fadd(*halves), library("cos", [x])), fmul(fsub(*halves), library("sin", [x]))])'
  tanh:
    summary: The hyperbolic tangent.
    $at: "{inf, 0.0}"
    $result: "{1, 0.0}"
    rules:
      - {id: complex.tanh.formula, says: It is (sinh 2x + i sin 2y) / (cosh 2x + cos 2y)., gives: "as_one(complex_tanh(x, y))"}
  tan:
    summary: The tangent.
    $at: "{0.0, inf}"
    $result: "{0.0, 1}"
    rules:
      - id: complex.tan.formula
        says: It is -i tanh(iz).
        gives:
          let: {turned: "complex_tanh(fmul(y, -1), x)"}
          is: "as_one([turned[1], fmul(turned[0], -1)])"
---
op: complex.pow
summary: A complex number to a complex power.
description: The meaning is the formula to which release 22 lowers it.
source: MLIR 22, ComplexOps.td, complex.pow
operands: {z: any A, w: any A}
result: any A
traits: [strict, math]
flags: [fast-math]
let:
  size: modulus(*z)
  on_axis: "lambda value: [constant(size, value), constant(size, 0)]"
  is_real_power: is_zero(w[1])
rules:
  - id: complex.pow.one
    says: Any number to the power 0, and 1 to any power, is 1.
    when: is_real_power and is_zero(w[0]) or z[0] == 1 and is_zero(z[1])
    gives: on_axis(1)
  - id: complex.pow.infinite
    says: A real infinity to a real power is infinite or zero.
    when: is_real_power and z[0] == inf and is_zero(z[1]) and not is_nan(w[0])
    gives: on_axis(inf) if w[0] > 0 else on_axis(0)
  - id: complex.pow.zero
    says: Zero to a positive real power is zero.
    when: is_real_power and is_zero(size) and w[0] > 0
    gives: on_axis(0)
  - id: complex.pow.formula
    says: Any other power is computed from the modulus and the argument.
    gives:
      let:
        angle: library("atan2", z[::-1])
        length: fmul(library("pow", [size, w[0]]), library("exp", [fmul(-w[1], angle)]))
        turned: fadd(fmul(w[0], angle), fmul(w[1], library("log", [size])))
      is: 'as_one([fmul(length, library("cos", [turned])), fmul(length, library("sin", [turned]))])'
examples:
  - {types: {A: "{ float, float }"}, args: ["{2, 0.0}", "{3, 0.0}"], gives: ["{8, 0.0}"]}
  - {types: {A: "{ float, float }"}, args: ["{nan, 1}", "{0.0, 0.0}"], gives: ["{1, 0.0}"]}
  - {types: {A: "{ float, float }"}, args: ["{inf, 0.0}", "{-1, 0.0}"], gives: ["{0.0, 0.0}"]}
  - {types: {A: "{ float, float }"}, args: ["{0.0, 0.0}", "{2, 0.0}"], gives: ["{0.0, 0.0}"]}
---
op: complex.atan2
summary: The inverse tangent of a quotient, -i log((w + iz) / sqrt(w² + z²)).
source: MLIR 22, ComplexOps.td, complex.atan2
operands: {z: any A, w: any A}
result: any A
traits: [strict, math]
flags: [fast-math]
rules:
  - id: complex.atan2.formula
    says: Each complex operation of the formula is done as its own op does it.
    gives:
      let:
        product: "lambda p, q: times_conjugate(*p, q[0], -q[1])"
        total: "lambda p, q: [fadd(a, b) for a, b in zip(p, q)]"
        unit: "lambda y: [constant(z[0], 0), constant(z[0], y)]"
        root: complex_root(*total(product(w, w), product(z, z)))
      is: as_one(product(unit(-1), complex_logarithm(*complex_quotient(*total(w, product(unit(1), z)), *root))))
examples:
  - {types: {A: "{ float, float }"}, args: ["{0.0, 0.0}", "{1, 0.0}"], gives: ["{0.0, 0.0}"]}
---
define: sorted_magnitudes
summary: The lesser and the greater of two magnitudes. A NaN makes both NaNs.
parameters: [x, y]
is: '[extremum(side, "propagate", "ordered", absolute(x), absolute(y)) for side in ["min", "max"]]'
---
define: one_plus_squared_ratio
summary: The squared modulus of a number whose greater part is scaled to 1.
parameters: [lesser, greater]
let: {ratio: "fdiv(lesser, greater)"}
is: fadd(fmul(ratio, ratio), 1)
---
define: modulus
summary: The modulus of x + yi. Where the ratio of the parts is a NaN, it is the lesser of them.
parameters: [x, y]
let:
  parts: sorted_magnitudes(x, y)
  scaled: fmul(parts[1], square_root(one_plus_squared_ratio(*parts), "nearest-even"))
is: parts[0] if is_nan(scaled) else scaled
---
define: complex_logarithm
summary: The parts of log(x + yi).
parameters: [x, y]
is: '[library("log", [modulus(x, y)]), library("atan2", [y, x])]'
---
define: complex_root
summary: The parts of the square root of x + yi.
parameters: [x, y]
let:
  zero: constant(x, 0)
  parts: sorted_magnitudes(x, y)
  scaled: >-
    fmul(square_root(parts[1], "nearest-even"), library("pow", [one_plus_squared_ratio(*parts), constant(x, 0.25)]))
  size: parts[0] if is_nan(scaled) else scaled
  angle: fmul(library("atan2", [y, x]), 0.5)
  sine: library("sin", [angle])
  along:
    cases:
      is_infinite(y) or x == inf: constant(x, inf)
      x == -inf and is_finite(y): zero
      otherwise: fmul(size, library("cos", [angle]))
  across:
    cases:
      is_infinite(y) or x == -inf: with_sign(constant(x, inf), sign(y))
      is_nan(size): size
      is_zero(sine): zero
      otherwise: fmul(size, sine)
is: "[zero, zero] if is_zero(size) else [along, across]"
---
define: half_exponentials
summary: Half of exp(y) and half of its reciprocal, whose sum is cosh y and whose difference is sinh y.
parameters: [y]
let: {whole: 'library("exp", [y])'}
is: "[fmul(0.5, whole), fdiv(0.5, whole)]"
---
define: complex_tanh
summary: The parts of tanh(x + yi), with the numerator and the denominator both doubled.
parameters: [x, y]
let:
  doubled: fadd(x, x)
  rising: library("expm1", [doubled])
  falling: library("expm1", [fmul(-1, doubled)])
  cosine: library("cos", [y])
  wave: fmul(4, fmul(cosine, library("sin", [y])))
  growth: fadd(rising, falling)
  divisor: fadd(growth, fmul(fmul(cosine, cosine), 4))
  along:
    cases:
      is_nan(wave) and not is_infinite(x): wave
      growth == inf: with_sign(constant(x, 1), sign(x))
      otherwise: fdiv(fsub(rising, falling), divisor)
is: "[along, constant(x, 0) if is_zero(y) or is_infinite(x) and is_nan(wave) else fdiv(wave, divisor)]"
