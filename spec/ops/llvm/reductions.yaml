family: ordered-reductions
op: llvm.vector.reduce.$name
summary: The $what of a start value and a vector's lanes, in order.
description: The flag reassoc adds no results. It licenses rewrites into other orders.
source: LangRef 22, 'llvm.vector.reduce.$name.*' Intrinsic
operands: {start: F, lanes: vector F}
result: F
flags: [fast-math]
rules:
  - id: reduce.$name.in-order
    says: The lanes are combined into the start value one by one, from lane 0, each by an $name with this call's flags.
    gives: 'fold(lambda total, lane: apply("llvm.$name", total, lane), [start, *lanes])'
members:
  fadd:
    $what: sum
    examples:
      - {type: half, args: [2048, "<1, 1>"], gives: [2048]}
      - {type: half, args: [1, "<1, 2048>"], gives: [2050]}
      - {type: float, args: [-0.0, "<-0.0, -0.0>"], gives: [-0.0]}
      - {type: float, args: [0.0, "<1, poison>"], gives: [poison]}
      - {type: float, args: [0.0, "<1, poison>"], policy: {snan: ub}, gives: [ub]}
  fmul:
    $what: product
    examples:
      - {type: float, args: [2, "<3, -4>"], gives: [-24]}
      - {type: half, args: [256, "<256, 0.25>"], gives: [inf]}
---
family: minnum-reductions
op: llvm.vector.reduce.$name
summary: The $what lane, skipping quiet NaNs.
description: LangRef 22 names no order. It matters only if a lane is a signalling NaN, and then any is allowed.
source: LangRef 22, 'llvm.vector.reduce.$name.*' Intrinsic
operands: {lanes: vector F}
result: F
traits: [strict, selects-zero]
flags: [fast-math]
rules:
  - id: reduce.$name.any-order
    says: >-
      A signalling NaN may turn any lanes that it meets first into a quiet NaN, which is then skipped.
      So among three lanes or more, any one may be the result.
    policy: {minnum-snan: [either, nan]}
    when: len(lanes) > 2 and any(is_signaling(lane) for lane in lanes)
    gives: 'either(*[apply("llvm.$step", lane, lane) for lane in lanes])'
  - id: reduce.$name.lanes
    says: The lanes are combined by $step, with this call's flags.
    gives: 'fold(lambda best, lane: apply("llvm.$step", best, lane), lanes)'
examples:
  - {type: float, args: ["<1, 2, snan>"], allows: [1, 2, nan], forbids: [3]}
  - {type: float, args: ["<2, nan, -1>"], gives: [$result]}
members:
  fmin: {$what: least, $step: minnum, $result: -1}
  fmax: {$what: greatest, $step: maxnum, $result: 2}
---
family: minimum-reductions
op: llvm.vector.reduce.$name
summary: The $what lane, or a NaN if there is one.
source: LangRef 22, 'llvm.vector.reduce.$name.*' Intrinsic
operands: {lanes: vector F}
result: F
traits: [selects-zero]
flags: [fast-math]
rules:
  - id: reduce.$name.lanes
    says: The lanes are combined by $step, with this call's flags.
    gives: 'fold(lambda best, lane: apply("llvm.$step", best, lane), lanes)'
examples:
  - {type: float, args: ["<2, nan, -1>"], gives: [nan, -nan]}
members:
  fminimum:
    $what: least
    $step: minimum
    examples:
      - {type: float, args: ["<0.0, -0.0, 1>"], gives: [-0.0]}
  fmaximum:
    $what: greatest
    $step: maximum
    examples:
      - {type: float, args: ["<-0.0, 0.0, -1>"], gives: [0.0]}
---
family: minimumnum-reductions
op: llvm.vector.reduce.f$name
summary: The $what lane, skipping any NaN.
source: LangRef trunk, 'llvm.vector.reduce.f$name.*' Intrinsic
operands: {lanes: vector F}
result: F
traits: [selects-zero]
flags: [fast-math]
rules:
  - id: reduce.f$name.lanes
    says: The lanes are combined by $name, with this call's flags.
    gives: 'fold(lambda best, lane: apply("llvm.$name", best, lane), lanes)'
examples:
  - {type: float, args: ["<2, snan, -1>"], gives: [$result]}
members:
  minimumnum: {$what: least, $result: -1}
  maximumnum: {$what: greatest, $result: 2}
---
family: integer-reductions
op: llvm.vector.reduce.$name
summary: The $what of a vector's lanes.
source: LangRef 22, 'llvm.vector.reduce.$name.*' Intrinsic
operands: {lanes: vector I}
result: I
traits: [strict]
rules:
  - id: reduce.$name.lanes
    says: The lanes are combined by $name.
    gives: 'fold(lambda total, lane: apply("llvm.$name", total, lane), lanes)'
examples:
  - {type: i8, args: ["<100, 102, -2>"], gives: [$result]}
members:
  add: {$what: wrapped sum, $result: -56}
  mul: {$what: wrapped product, $result: 80}
  and: {$what: bitwise and, $result: 100}
  or: {$what: bitwise or, $result: -2}
  xor: {$what: bitwise exclusive or, $result: -4}
  smin: {$what: signed minimum, $result: -2}
  smax: {$what: signed maximum, $result: 102}
  umin: {$what: unsigned minimum, $result: 100}
  umax: {$what: unsigned maximum, $result: -2}
---
op: llvm.vector.partial.reduce.add
summary: Adds the lanes of two vectors together until as few are left as the first has.
source: LangRef 22, 'llvm.vector.partial.reduce.add.*' Intrinsic
operands: {start: vector I, lanes: vector I}
result: vector I
rules:
  - id: partial.reduce.add.any-way
    says: Any two values may be added at each step, and the sums may end up in any lanes.
    gives: in_any_order(merged_down("llvm.add", start + lanes, len(start)))
examples:
  - {type: i8, args: ["<1, 2>", "<4, 8>"], allows: ["<5, 10>", "<14, 1>"], forbids: ["<5, 11>"]}
---
op: llvm.vector.partial.reduce.fadd
summary: Adds the lanes of two vectors together until as few are left as the first has.
source: LangRef 22, 'llvm.vector.partial.reduce.fadd.*' Intrinsic
operands: {start: vector F, lanes: vector F}
result: vector F
traits: [delegates]
flags: [fast-math]
rules:
  - id: partial.reduce.fadd.any-way
    says: Any two values may be added at each step, and the sums may end up in any lanes.
    gives: in_any_order(merged_down("llvm.fadd", start + lanes, len(start)))
examples:
  - {type: float, args: ["<1, 2>", "<4, 8>"], allows: ["<5, 10>", "<14, 1>"], forbids: ["<5, 11>"]}
  - {type: float, args: ["<1>", "<4, 8>"], gives: ["<13>"]}
---
define: any_first
summary: A list with any one of its items moved to the front.
parameters: [items]
is: items if len(items) == 1 else moved_first(items, vary(integer(bit_length(len(items) - 1))))
---
define: moved_first
summary: A list in which the item at an index has changed places with the first.
parameters: [items, index]
is: "[one_of(items, index), *[items[0] if index == i else item for i, item in enumerate(items)[1:]]]"
---
define: in_any_order
summary: Any permutation of a list.
parameters: [items]
is: "fold(lambda order, i: order[:i] + any_first(order[i:]), [items, *range(len(items))])"
---
define: merged_down
summary: What is left of a list after combining any two of its items, again and again, down to a length.
parameters: [name, items, length]
is: "fold(lambda rest, i: first_merged(name, any_first(rest)), [items, *range(len(items) - length)])"
---
define: first_merged
summary: A list in which the first item is combined with any other.
parameters: [name, items]
let: {others: "any_first(items[1:])"}
is: "[apply(name, items[0], others[0]), *others[1:]]"
