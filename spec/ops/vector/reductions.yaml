trait: compound
summary: The op computes through other ops, each of which sees its flags.
---
define: combiner
summary: >-
  The op that a kind of reduction applies to values of a type. LLVM's minnum and maxnum order the
  zeros, so `any_zero_wins` follows them.
parameters: [kind, T]
cases:
  kind == "minnumf": '"llvm.minnum"'
  kind == "maxnumf": '"llvm.maxnum"'
  kind in ["add", "mul", "and", "or", "xor"]: '"arith." + kind + ("f" if is_float(T) else "i")'
  otherwise: '"arith." + kind'
---
define: neutral_of
summary: The value that a kind of reduction gives for no lanes at all.
parameters: [kind, T]
cases:
  kind == "mul": constant(T, 1)
  kind == "add" and is_float(T): constant(T, -0.0)
  is_float(T) and kind in ["minnumf", "maxnumf"] and has_nan(T): constant(T, nan)
  is_float(T): with_sign(constant(T, inf) if has_infinity(T) else largest(T), kind in ["maximumf", "maxnumf"])
  kind in ["and", "minui"]: constant(T, -1)
  kind == "maxsi": signed_minimum(T)
  kind == "minsi": ~signed_minimum(T)
  otherwise: constant(T, 0)
---
define: masked_off
summary: A float sum or product skips a lane that is masked off, or takes the neutral value, as LLVM's does.
parameters: [kind, total]
cases:
  is_float(total) and kind in ["add", "mul"]: either(total, apply(combiner(kind, total), total, neutral_of(kind, total)))
  otherwise: total
---
define: combine_active
summary: Combines `start` with each lane whose mask is true, from the first to the last.
parameters: [kind, start, lanes, mask]
is: >-
  loosened(kind,
    fold(lambda total, entry: apply(combiner(kind, start), total, entry[0]) if entry[1] else masked_off(kind, total),
         [start, *zip(lanes, mask)]),
    [start, *lanes], [True, *mask])
---
define: any_survivor
summary: >-
  The result of a reduction, in any order if it is by minnumf or maxnumf. A signalling NaN may wipe
  out the lanes that it meets first, so among three or more any active one may be left.
parameters: [kind, value, lanes, mask]
cases:
  kind not in ["minnumf", "maxnumf"] or len(lanes) < 3 or policy("minnum-snan") == "number": value
  is_poison(value): poison
  any(active and is_signaling(v) for v, active in zip(lanes, mask)):
    let: {candidates: "[v if active else value for v, active in zip(lanes, mask)]"}
    is: either(*[apply(combiner(kind, value), v, v) for v in candidates])
  otherwise: value
---
define: any_zero_wins
summary: The result of a reduction. Under minnumf and maxnumf, any active zero may be the one that wins.
parameters: [kind, value, lanes, mask]
cases:
  kind not in ["minnumf", "maxnumf"]: value
  is_poison(value): poison
  otherwise:
    let:
      has_other_zero: any(active and is_zero(v) and sign(v) != sign(value) for v, active in zip(lanes, mask))
    is: with_zero_sign(value, sign(value) ^ (vary(i1) and has_other_zero))
---
define: loosened
summary: The result of combining lanes in one order, or else what another order may give.
parameters: [kind, value, lanes, mask]
is: >-
  any_zero_wins(kind,
    any_survivor(kind, value, lanes, mask) if kind in ["minnumf", "maxnumf"] and vary(i1) else value, lanes, mask)
---
define: with_lane
summary: How many lanes were active, counted up to two, and their total, after one more.
parameters: [kind, count, total, lane]
cases:
  count == 0: "[constant(i8, 1), lane]"
  otherwise: "[constant(i8, 2), apply(combiner(kind, lane), total, lane)]"
---
define: reduce_active
summary: >-
  Combines the lanes whose mask is true, with no accumulator. A lone lane still goes through the
  arithmetic, so a NaN may change as it would there. With no lanes, a zero or a NaN has either sign.
parameters: [kind, lanes, mask]
let:
  step: "lambda state, entry: with_lane(kind, *state, entry[0]) if entry[1] else state"
  last: fold(step, [[constant(i8, 0), neutral_of(kind, lanes[0])], *zip(lanes, mask)])
  count: last[0]
  total: last[1]
cases:
  is_float(total) and count == 0: with_nan(with_zero_sign(total, vary(i1)), vary(i1), preferred_payload(total))
  is_float(total) and count == 1: apply(combiner(kind, total), total, neutral_of(kind, total) if kind in ["add", "mul"] else total)
  otherwise: total
---
op: vector.reduction
summary: Combines the lanes of a vector into one value.
source: MLIR 22, VectorOps.td, vector.reduction
description: The mask is that of an enclosing `vector.mask`, or all true. Flags apply to each step.
operands: {lanes: vector T, mask: vector i1, "*accumulator": T}
result: T
traits: [carrier, compound]
flags: [fast-math]
attributes:
  kind:
    values: [add, mul, minnumf, maxnumf, minimumf, maximumf, minui, minsi, maxui, maxsi, and, or, xor]
rules:
  - id: vector.reduction.poison
    says: A poison mask gives poison.
    when: any(is_poison(v) for v in mask)
    gives: poison
  - id: vector.reduction.accumulator-last
    says: A minimum or maximum has no order, so it can take the accumulator last.
    when: len(accumulator) == 1 and kind in ["minimumf", "maximumf", "minnumf", "maxnumf"] and all(mask)
    gives: >-
      loosened(kind,
        apply(combiner(kind, T), any_survivor(kind, reduce_active(kind, lanes, mask), lanes, mask), accumulator[0]),
        lanes + accumulator, mask + [True])
  - id: vector.reduction.accumulated
    says: The accumulator comes first, and then each active lane in order.
    when: len(accumulator) == 1
    gives: combine_active(kind, accumulator[0], lanes, mask)
  - id: vector.reduction.lanes
    says: The active lanes are combined in order. If there are none, the result is the neutral value.
    gives: any_zero_wins(kind, any_survivor(kind, reduce_active(kind, lanes, mask), lanes, mask), lanes, mask)
examples:
  - {type: half, args: ["<2048, 1, 1>", "<true, true, true>"], attributes: {kind: add}, gives: [2048]}
  - {type: half, args: ["<1, 2048>", "<true, true>", 1], attributes: {kind: add}, gives: [2050]}
  - {type: half, args: ["<-0.0, -0.0>", "<true, true>"], attributes: {kind: add}, gives: [-0.0]}
  - {type: half, args: ["<3, poison>", "<true, false>"], attributes: {kind: mul}, gives: [3]}
  - {type: half, args: ["<-5, 7>", "<true, false>"], attributes: {kind: maximumf}, gives: [-5]}
  - {type: half, args: ["<-5, 7>", "<false, false>"], attributes: {kind: maximumf}, gives: [-inf]}
  - {type: half, args: ["<0.0, -0.0>", "<true, true>"], attributes: {kind: minimumf}, gives: [-0.0]}
  - {type: half, args: ["<nan, 7>", "<true, true>"], attributes: {kind: minnumf}, gives: [7]}
  - {type: half, args: ["<nan, 7, 2>", "<false, true, true>"], flags: [nnan], attributes: {kind: maxnumf}, gives: [7]}
  - {type: half, args: ["<0.0, -1, -0.0>", "<true, true, true>"], attributes: {kind: maxnumf}, gives: [0.0, -0.0]}
  - {type: half, args: ["<0.0, -0.0>", "<true, false>", 0.0], attributes: {kind: minnumf}, gives: [0.0]}
  - {type: half, args: ["<1, snan>", "<true, true>", 2], attributes: {kind: maxnumf}, allows: [1, 2, nan], forbids: [3]}
  - {type: i8, args: ["<-1, 2>", "<true, true>"], attributes: {kind: minui}, gives: [2]}
  - {type: i8, args: ["<-1, 2>", "<true, true>"], attributes: {kind: maxui}, gives: [-1]}
  - {type: i8, args: ["<-1, 2>", "<false, false>"], attributes: {kind: minsi}, gives: [127]}
  - {type: i8, args: ["<-1, 2>", "<true, true>"], attributes: {kind: maxsi}, gives: [2]}
  - {type: i8, args: ["<12, 10>", "<true, true>"], attributes: {kind: and}, gives: [8]}
  - {type: i8, args: ["<12, 10>", "<true, true>"], attributes: {kind: or}, gives: [14]}
  - {type: i8, args: ["<12, 10>", "<true, true>", 1], attributes: {kind: xor}, gives: [7]}
  - {type: half, args: ["<1, 2>", "<true, poison>"], attributes: {kind: add}, gives: [poison]}
---
op: vector.multi_reduction
summary: Combines the lanes of a vector along some of its axes.
source: MLIR 22, VectorOps.td, vector.multi_reduction
operands: {lanes: vector T, mask: vector i1, accumulator: any A}
result: any A
attributes:
  kind:
    values: [add, mul, minnumf, maxnumf, minimumf, maximumf, minui, minsi, maxui, maxsi, and, or, xor]
  dimensions: {type: integers}
let:
  sizes: shape(operand_types[0])
  starts: offsets_along(sizes, [axis for axis in range(len(sizes)) if axis not in dimensions])
  steps: offsets_along(sizes, dimensions)
rules:
  - id: vector.multi_reduction.lanes
    says: Each lane of the accumulator is combined with its active lanes in row-major order. A poison mask gives poison.
    gives: >-
      [poison if any(is_poison(mask[start + step]) for step in steps)
       else combine_active(kind, first, [lanes[start + step] for step in steps], [mask[start + step] for step in steps])
       for first, start in zip(accumulator, starts)]
examples:
  - types: {A: <2 x half>}
    args: ["<2 x 2 x half> <1, 2, 3, 4>", "<2 x 2 x i1> true", "<10, 20>"]
    attributes: {kind: add, dimensions: [0]}
    gives: ["<14, 26>"]
  - types: {A: <2 x half>}
    args: ["<2 x 2 x half> <1, 2, 3, 4>", "<2 x 2 x i1> <true, false, true, true>", "<0.0, 0.0>"]
    attributes: {kind: maximumf, dimensions: [1]}
    gives: ["<1, 4>"]
