op: stablehlo.convert
summary: Converts between floats, integers and Booleans.
source: StableHLO specification, convert
description: >-
  In a format with no infinity, what would be infinite is a NaN. If it has no NaN either, a finite value
  that is too large gives the largest number of the same sign.
operands: {a: T}
result: U
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  unsigned: {type: boolean, default: false}
  to_unsigned_type: {type: boolean, default: false}
before:
  - id: stablehlo.convert.same
    says: A float that has the result's type is left as it is.
    when: is_float(T) and T == U
    gives: a
rules:
  - id: stablehlo.convert.to-boolean
    says: Only a zero gives false.
    when: width(U) == 1
    gives: not is_zero(a) if is_float(T) else a != 0
  - id: stablehlo.convert.no-nan
    says: A NaN or an infinity becomes an arbitrary number in a format that has neither.
    when: is_float(T) and is_float(U) and not has_nan(U) and not is_finite(a)
    gives: vary(U)
  - id: stablehlo.convert.to-float
    says: A value that the format holds is kept, and any other is rounded.
    when: is_float(U)
    gives:
      let:
        rounded: >-
          lambda mode: convert(a, U, mode) if is_float(T)
          else from_unsigned(a, U, mode) if stablehlo_unsigned(T) else from_signed(a, U, mode)
      cases:
        policy("stablehlo-rounding") == "nearest-even": rounded("nearest-even")
        otherwise: either(rounded("downward"), rounded("upward"))
  - id: stablehlo.convert.to-integer
    says: A float loses its fraction. What does not fit is as the `stablehlo-misfit` policy says.
    when: is_float(T)
    gives:
      let:
        saturated: to_unsigned(a, U) if to_unsigned_type else to_signed(a, U)
        fits: fits_unsigned(a, U) if to_unsigned_type else fits_signed(a, U)
      cases:
        policy("stablehlo-misfit") == "saturate" or fits: saturated
        policy("stablehlo-misfit") == "poison": constant(U, poison)
        otherwise: vary(U)
  - id: stablehlo.convert.integer
    says: An integer that fits is kept, and true is 1. Any other is as the `stablehlo-overflow` policy says.
    gives:
      let:
        wide: max(width(T), width(U)) + 1
        exact: stablehlo_widened(a, wide)
        wrapped: resize(exact, U)
        fits: exact == (zero_extend(wrapped, wide) if to_unsigned_type else sign_extend(wrapped, wide))
      is: wrapped if policy("stablehlo-overflow") == "wrap" or fits else vary(U)
examples:
  - {types: {T: float, U: float}, args: [snan(0x5)], gives: [snan(0x5)]}
  - {types: {T: float, U: half}, args: [2049], gives: [2048]}
  - {types: {T: float, U: half}, args: [2049], policy: {stablehlo-rounding: either-neighbour}, gives: [2048, 2050]}
  - {types: {T: float, U: f8E4M3FN}, args: [465], gives: [0x7F, 0xFF]}
  - {types: {T: float, U: f4E2M1FN}, args: [nan], allows: [0.0, 6]}
  - {types: {T: float, U: i1}, args: [nan], gives: [true]}
  - {types: {T: float, U: i8}, args: [-128.9], gives: [-128]}
  - {types: {T: float, U: i8}, args: [200], attributes: {to_unsigned_type: true}, gives: [200]}
  - {types: {T: float, U: i8}, args: [200], allows: [0, 127], forbids: [poison]}
  - {types: {T: float, U: i8}, args: [200], policy: {stablehlo-misfit: saturate}, gives: [127]}
  - {types: {T: float, U: i8}, args: [200], policy: {stablehlo-misfit: poison}, gives: [poison]}
  - {types: {T: i1, U: float}, args: [true], gives: [1]}
  - {types: {T: i8, U: float}, args: [255], attributes: {unsigned: true}, gives: [255]}
  - {types: {T: i8, U: i32}, args: [-1], gives: [-1]}
  - {types: {T: i32, U: i8}, args: [257], gives: [1]}
---
op: stablehlo.bitcast_convert
summary: Reads each element's bits as another type of the same width.
source: StableHLO specification, bitcast_convert
like: arith.bitcast
examples:
  - {types: {T: float, U: i32}, args: [snan(0x5)], gives: [0x7F800005]}
---
op: stablehlo.reduce_precision
summary: Rounds a float to fewer bits of exponent and fraction, and keeps its type.
source: StableHLO specification, reduce_precision
description: >-
  This is not a conversion there and back. The fraction field is rounded first, wherever the value
  lies, and what would then be subnormal in the narrower format is zero.
operands: {a: F}
result: F
traits: [elementwise, strict, math, stablehlo-math]
attributes:
  exponent_size: {type: integer}
  mantissa_size: {type: integer}
rules:
  - id: stablehlo.reduce_precision.no-infinity
    says: The specification does not cover a format that has no infinity, nor a NaN with no fraction to hold it.
    when: not has_infinity(F) or width(F) == 80 or mantissa_size == 0 and is_nan(a)
    gives: unmodelled
  - {id: stablehlo.reduce_precision.nan, says: A NaN gives a NaN., when: is_nan(a), gives: a}
  - id: stablehlo.reduce_precision.round
    says: >-
      The fraction is rounded to nearest, ties to even. A result above the narrower range of exponents
      is infinite, and one below it is zero, each with the operand's sign.
    gives:
      let:
        dropped: max(fraction_bits(F) - mantissa_size, 0)
        bits: to_bits(a)
        rounded: bits if dropped == 0 else bits + (bits >> dropped & 1) + (1 << dropped - 1) - 1 & -(1 << dropped)
        field: extract(rounded, fraction_bits(F), exponent_bits(F))
        reach: (1 << min(exponent_size, exponent_bits(F)) - 1) - 1
      cases:
        exponent_size >= exponent_bits(F): from_bits(rounded, F)
        unsigned_less(max_exponent(F) + reach, field): with_sign(constant(F, inf), sign(a))
        unsigned_less(max_exponent(F) - reach, field): from_bits(rounded, F)
        otherwise: with_sign(constant(F, 0), sign(a))
examples:
  - {type: double, args: [65519], attributes: {exponent_size: 5, mantissa_size: 10}, gives: [65504]}
  - {type: double, args: [65520], attributes: {exponent_size: 5, mantissa_size: 10}, gives: [inf]}
  - {type: float, args: [-3e-5], attributes: {exponent_size: 5, mantissa_size: 10}, gives: [-0.0]}
  - {type: float, args: [nan], attributes: {exponent_size: 5, mantissa_size: 10}, gives: [nan, -nan]}
  - {type: float, args: [0x00018000], attributes: {exponent_size: 8, mantissa_size: 7}, gives: [0x00020000]}
  - {type: float, args: [nan], attributes: {exponent_size: 8, mantissa_size: 0}, gives: [unmodelled]}
