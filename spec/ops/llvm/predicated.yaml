define: combine_enabled
summary: Applies an op to a running value and each enabled lane. A poison mask below the length gives poison.
parameters: [op, start, lanes, mask, length]
let:
  step: "lambda total, i: combine_lane(op, total, lanes[i], mask[i]) if unsigned_less(i, length) else pass_over(op, total)"
is: fold(step, [start, *range(len(lanes))])
---
define: combine_lane
summary: Applies an op to a running value and one lane, if its mask is true.
parameters: [op, total, lane, mask]
cases:
  is_poison(mask): apply(op, total, constant(total, poison))
  mask: apply(op, total, lane)
  otherwise: pass_over(op, total)
---
define: pass_over
summary: A disabled lane is skipped, or stands for the neutral value, which may change a NaN or flush.
source: LangRef 22, 'llvm.vp.reduce.fadd.*' Intrinsics
parameters: [op, total]
cases:
  op == "llvm.fadd": either(total, apply(op, total, -constant(total, 0.0)))
  op == "llvm.fmul": either(total, apply(op, total, constant(total, 1.0)))
  otherwise: total
---
define: neutral_of_extremum
summary: A value that a minimum or maximum passes over, and that breaks no promise of the instruction.
source: LangRef 22, 'llvm.vp.reduce.fmax.*' Intrinsics
parameters: [F, side, skips_nan]
let:
  magnitude:
    cases:
      skips_nan and not (flag("nnan") or flag("assume-no-nan") or flag("assume-finite")): constant(F, nan)
      not (flag("ninf") or flag("assume-finite")): constant(F, inf)
      otherwise: largest(F)
is: with_sign(magnitude, side == "max")
---
family: predicated-reductions
op: llvm.vp.reduce.$name
summary: The $what of a start value and the enabled lanes of a vector.
source: LangRef 22, 'llvm.vp.reduce.$name.*' Intrinsics
$step: $name
before:
  - id: vp.reduce.$name.too-long
    says: A length that is poison, or above the number of lanes, is undefined behaviour.
    when: is_poison(length) or unsigned_less(len(lanes), length)
    gives: ub
rules:
  - id: vp.reduce.$name.lanes
    says: The lanes below the length whose mask is true are combined into the start value, in order, by $step.
    gives: combine_enabled("llvm.$step", start, lanes, mask, length)
examples:
  - {type: $type, args: [3, "<poison, 5, 9>", "<false, true, true>", 2], gives: [$result]}
members:
  floats:
    operands: {start: F, lanes: vector F, mask: vector i1, length: i32}
    result: F
    traits: [carrier, compound]
    flags: [fast-math]
    depends_on: >-
      [start, length, *mask,
      *[lane if on and unsigned_less(i, length) else start for i, lane, on in zip(range(len(lanes)), lanes, mask)]]
    $type: float
    members:
      fadd:
        $what: sum
        $result: 8
        examples:
          - {type: float, args: [3, "<5, 9>", "<poison, true>", 2], gives: [poison]}
      fmul: {$what: product, $result: 15}
      extrema:
        rules:
          - id: vp.reduce.$name.lanes
            says: >-
              The plain reduction of the lanes, with a neutral value in each that is disabled, is combined
              with the start value by $step. With a length of zero the result is the start value.
            gives:
              let:
                neutral: neutral_of_extremum(F, "$side", "$step" in ["minnum", "maxnum"])
                is_below: "[unsigned_less(i, length) for i in range(len(lanes))]"
                padded: "[lane if below and on else neutral for lane, below, on in zip(lanes, is_below, mask)]"
              cases:
                length == 0: start
                any(below and is_poison(on) for below, on in zip(is_below, mask)): poison
                otherwise: apply("llvm.$step", apply_as(F, "llvm.vector.reduce.$name", padded), start)
        examples:
          - {type: float, args: [3, "<nan, inf>", "<false, false>", 2], flags: [nnan, ninf], gives: [3]}
          - {type: float, args: [snan(0x5), "<1, 2>", "<true, true>", 0], gives: [snan(0x5)]}
          - {type: float, args: [3, "<1, 2>", "<true, poison>", 2], gives: [poison]}
        members:
          skipping:
            examples:
              - {type: float, args: [3, "<snan, 5>", "<true, true>", 2], policy: {minnum-snan: nan}, allows: [3], forbids: [5]}
            members:
              fmin: {$what: least, $result: 3, $step: minnum, $side: min}
              fmax: {$what: greatest, $result: 5, $step: maxnum, $side: max}
          fminimum: {$what: least, $result: 3, $step: minimum, $side: min}
          fmaximum: {$what: greatest, $result: 5, $step: maximum, $side: max}
  integers:
    operands: {start: I, lanes: vector I, mask: vector i1, length: i32}
    result: I
    $type: i8
    members:
      add: {$what: sum, $result: 8}
      mul: {$what: product, $result: 15}
      and: {$what: bitwise and, $result: 1}
      or: {$what: bitwise or, $result: 7}
      xor: {$what: bitwise exclusive or, $result: 6}
      smax: {$what: signed maximum, $result: 5}
      smin: {$what: signed minimum, $result: 3}
      umax: {$what: unsigned maximum, $result: 5}
      umin: {$what: unsigned minimum, $result: 3}
