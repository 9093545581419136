family: amdgcn-turns
op: amdgcn.$name
summary: The $what of an angle in whole turns.
description: >-
  AMD states no accuracy. So beside the nearest value, it is an open question which others in [-1, 1] can
  come out, and a pair that turns on the answer is `unknown`. The manual's examples give a zero no regular sign.
source: AMD RDNA3 Instruction Set Architecture, $instruction
intrinsics: [llvm.amdgcn.$name]
operands: {a: F}
result: F
traits: [elementwise, strict, math]
flags: [fast-math]
let:
  # Whole turns are dropped first, so that doubling cannot overflow.
  turn: subtract(absolute(a), round_to_integral(absolute(a), "toward-zero"), "nearest-even")
  nearest: real("$function", scale(turn, 1, "nearest-even"), "nearest-even")
  other: vary(F)
  size: >-
    other if absolute(other) <= 1 and open_question("the processor's $what gives a value", [other, absolute(a)])
    else nearest
rules:
  - {id: amdgcn.$name.zero, says: "A zero gives $zero_text.", when: is_zero(a), gives: $zero}
  - {id: amdgcn.$name.not-finite, says: "An infinity or a NaN gives a NaN.", when: not is_finite(a), gives: nan}
  - id: amdgcn.$name.value
    says: The result is the $what of 2π times the operand. A zero may have either sign.
    gives: with_zero_sign($signed, vary(i1))
examples:
  - {type: half, args: [-0.0], gives: [$at_zero]}
  - {type: half, args: [inf], gives: [nan, -nan]}
members:
  sin: {$what: sine, $instruction: V_SIN_F32, $function: sinpi, $zero: a, $zero_text: itself, $at_zero: -0.0, $signed: "negated_if(sign(a), size)"}
  cos: {$what: cosine, $instruction: V_COS_F32, $function: cospi, $zero: 1, $zero_text: 1, $at_zero: 1, $signed: size}
---
family: amdgcn-approximations
op: amdgcn.$name
summary: The $what, to within one unit in the last place, or 2²⁹ for a double.
source: AMD RDNA3 Instruction Set Architecture, $instruction
intrinsics: [llvm.amdgcn.$name]
operands: {a: F}
result: F
traits: [elementwise, strict, math]
flags: [fast-math]
let:
  flushed_if_float: "lambda v: without_subnormal(v) if width(F) == 32 else v"
  true_value: "lambda x, mode: $value"
  input: flushed_if_float(a)
  nearest: true_value(input, "nearest-even")
rules:
  - id: amdgcn.$name.special
    says: A zero, an infinity, a NaN or a value outside the domain gives the exact result. A subnormal `float` is a zero.
    when: is_zero(input) or not is_finite(input) or is_nan(nearest)
    gives: nearest
  - id: amdgcn.$name.close
    says: Any other result is within the bound, and then a subnormal `float` becomes a zero.
    gives: >-
      flushed_if_float(within_ulps(nearest, lambda W, mode: true_value(convert(input, W, "nearest-even"), mode),
        "536870912" if width(F) == 64 else "1"))
examples:
  - {type: float, args: [0x80000001], gives: [$at_zero]}
  - {type: half, args: [4], allows: [$at_four], forbids: [7]}
members:
  rcp: {$what: reciprocal, $instruction: V_RCP_F32, $value: "divide(constant(x, 1), x, mode)", $at_zero: -inf, $at_four: 0.25}
  rsq: {$what: reciprocal of the square root, $instruction: V_RSQ_F32, $value: 'real("rsqrt", x, mode)', $at_zero: -inf, $at_four: 0.5}
  sqrt: {$what: square root, $instruction: V_SQRT_F32, $value: "square_root(x, mode)", $at_zero: -0.0, $at_four: 2}
  log: {$what: logarithm to the base 2, $instruction: V_LOG_F32, $value: 'real("log2", x, mode)', $at_zero: -inf, $at_four: 2}
  exp2: {$what: power of two, $instruction: V_EXP_F32, $value: 'real("exp2", x, mode)', $at_zero: 1, $at_four: 16}
