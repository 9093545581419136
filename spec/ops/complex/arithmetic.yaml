op: complex.create
summary: Makes a complex number, which is a struct of its real and its imaginary part.
source: MLIR 22, ComplexOps.td, complex.create
operands: {x: F, y: F}
result: any A
rules:
  - {id: complex.create.parts, says: "No bit changes, and poison stays in its part.", gives: "[x, y]"}
examples:
  - {types: {F: float, A: "{ float, float }"}, args: [snan, poison], gives: ["{snan, poison}"]}
---
family: complex-parts
op: complex.$name
summary: The $what part.
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A}
result: F
traits: [carrier]
flags: [fast-math]
rules:
  - {id: complex.$name.part, says: "No bit changes, and the other part does not matter.", gives: "z[$index]"}
examples:
  - {types: {F: float, A: "{ float, float }"}, args: ["{1, 2}"], gives: [$result]}
members:
  re: {$what: real, $index: 0, $result: 1}
  im: {$what: imaginary, $index: 1, $result: 2}
---
family: complex-steps
op: complex.$name
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A, w: any A}
result: any A
traits: [compound, delegates]
flags: [fast-math]
rules:
  - {id: complex.$name.steps, says: $says, gives: $parts}
examples:
  - {types: {A: "{ float, float }"}, args: ["{1, 2}", "{3, -5}"], gives: [$result]}
members:
  add:
    summary: The sum.
    $says: Each pair of parts is added.
    $parts: '[apply("arith.addf", a, b) for a, b in zip(z, w)]'
    $result: "{4, -3}"
  sub:
    summary: The difference.
    $says: Each pair of parts is subtracted.
    $parts: '[apply("arith.subf", a, b) for a, b in zip(z, w)]'
    $result: "{-2, 7}"
  mul:
    summary: The product.
    $says: Four products, a difference and a sum are each rounded. An infinity is not recovered from a NaN.
    $parts: >-
      [apply("arith.subf", apply("arith.mulf", z[0], w[0]), apply("arith.mulf", z[1], w[1])),
       apply("arith.addf", apply("arith.mulf", z[1], w[0]), apply("arith.mulf", z[0], w[1]))]
    $result: "{13, 1}"
---
family: complex-signs
op: complex.$name
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A}
result: any A
traits: [delegates]
flags: [fast-math]
rules:
  - {id: complex.$name.flip, says: $says, gives: '[$real, apply("arith.negf", z[1])]'}
examples:
  - {types: {A: "{ float, float }"}, args: ["{1, 0.0}"], gives: [$result]}
members:
  neg: {summary: The opposite number., $says: Both sign bits flip., $real: 'apply("arith.negf", z[0])', $result: "{-1, -0.0}"}
  conj: {summary: The conjugate., $says: The imaginary part's sign bit flips., $real: "z[0]", $result: "{1, -0.0}"}
---
family: complex-comparisons
op: complex.$name
summary: Whether two complex numbers $what.
source: MLIR 22, ComplexOps.td, complex.$name
operands: {z: any A, w: any A}
result: i1
traits: [strict, math]
rules:
  - id: complex.$name.parts
    says: Two numbers are equal if each pair of parts is, as IEEE 754 compares.
    gives: $test(z[0] == w[0] and z[1] == w[1])
examples:
  - {types: {A: "{ float, float }"}, args: ["{1, 0.0}", "{1, -0.0}"], gives: [$zeros]}
  - {types: {A: "{ float, float }"}, args: ["{1, nan}", "{1, nan}"], gives: [$nans]}
members:
  eq: {$what: are equal, $test: "", $zeros: true, $nans: false}
  neq: {$what: differ, $test: "not ", $zeros: false, $nans: true}
---
policy: complex-division
summary: How `complex.div` computes its quotient.
description: MLIR does not say, and the option `complex-range` of its lowerings chooses.
source: MLIR 22, ComplexOps.td, complex.div
readings:
  either: Each execution does either.
  scaled: By Smith's method, which divides by the larger part first, with C's recovery of infinities and zeros.
  algebraic: By the conjugate and the squared modulus, which may overflow.
---
op: complex.div
summary: The quotient.
source: MLIR 22, ComplexOps.td, complex.div
operands: {z: any A, w: any A}
result: any A
traits: [strict, math]
flags: [fast-math]
rules:
  - id: complex.div.quotient
    says: The quotient is computed as the `complex-division` policy says, with each step rounded.
    gives: as_one(complex_quotient(*z, *w))
examples:
  - {types: {A: "{ float, float }"}, args: ["{13, 1}", "{2, 2}"], gives: ["{3.5, -3}"]}
  - {types: {A: "{ half, half }"}, args: ["{2, 2}", "{512, 512}"], gives: ["{0.00390625, 0.0}", "{0.0, 0.0}"]}
  - {types: {A: "{ half, half }"}, args: ["{2, 2}", "{512, 512}"], policy: {complex-division: algebraic}, gives: ["{0.0, 0.0}"]}
  - {types: {A: "{ float, float }"}, args: ["{1, -1}", "{0.0, 0.0}"], policy: {complex-division: scaled}, gives: ["{inf, -inf}"]}
---
define: as_one
summary: The parts of a result, which is one value, so that a part that breaks nnan or ninf poisons both.
parameters: [parts]
let:
  is_broken: any(flag("nnan") and is_nan(part) or flag("ninf") and is_infinite(part) for part in parts)
is: '[constant(part, poison) if is_broken and policy("flag-violation") == "poison" else part for part in parts]'
---
define: complex_quotient
summary: The parts of (a + bi) / (c + di).
parameters: [a, b, c, d]
cases:
  policy("complex-division") == "scaled" or policy("complex-division") == "either" and vary(i1): >-
    scaled_quotient(a, b, c, d)
  otherwise: "[fdiv(part, fadd(fmul(c, c), fmul(d, d))) for part in times_conjugate(a, b, c, d)]"
---
define: times_conjugate
summary: The parts of (a + bi)(c - di).
parameters: [a, b, c, d]
is: "[fadd(fmul(a, c), fmul(b, d)), fsub(fmul(b, c), fmul(a, d))]"
---
define: scaled_quotient
summary: The parts of (a + bi) / (c + di) by Smith's method. If both are NaNs, an infinity or a zero may be recovered.
source: C23, Annex G.5.2
parameters: [a, b, c, d]
let:
  smith:
    cases:
      absolute(c) < absolute(d):
        let: {ratio: "fdiv(c, d)", divisor: "fadd(d, fmul(ratio, c))"}
        is: "[fdiv(fadd(fmul(a, ratio), b), divisor), fdiv(fsub(fmul(b, ratio), a), divisor)]"
      otherwise:
        let: {ratio: "fdiv(d, c)", divisor: "fadd(c, fmul(ratio, d))"}
        is: "[fdiv(fadd(a, fmul(b, ratio)), divisor), fdiv(fsub(b, fmul(a, ratio)), divisor)]"
  direction: "lambda x: with_sign(constant(x, 1) if is_infinite(x) else constant(x, 0), sign(x))"
  infinity: constant(a, inf)
cases:
  not (is_nan(smith[0]) and is_nan(smith[1])): smith
  is_zero(c) and is_zero(d) and not (is_nan(a) and is_nan(b)): >-
    [fmul(with_sign(infinity, sign(c)), part) for part in [a, b]]
  (is_infinite(a) or is_infinite(b)) and is_finite(c) and is_finite(d): >-
    [fmul(infinity, part) for part in times_conjugate(direction(a), direction(b), c, d)]
  (is_infinite(c) or is_infinite(d)) and is_finite(a) and is_finite(b): >-
    [fmul(constant(a, 0), part) for part in times_conjugate(a, b, direction(c), direction(d))]
  otherwise: smith
---
define: fadd
summary: A sum, rounded to nearest.
parameters: [a, b]
is: add(a, b, "nearest-even")
---
define: fsub
summary: A difference, rounded to nearest.
parameters: [a, b]
is: subtract(a, b, "nearest-even")
---
define: fmul
summary: A product, rounded to nearest.
parameters: [a, b]
is: multiply(a, b, "nearest-even")
---
define: fdiv
summary: A quotient, rounded to nearest.
parameters: [a, b]
is: divide(a, b, "nearest-even")
