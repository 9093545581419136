op: check.input
summary: Shows an argument, or the result of an external call, to the stages of `--assume`.
source: fpsem's own definition
operands: {a: T}
result: T
traits: [elementwise]
flags: [assume-no-nan, assume-finite, status-read]
rules:
  - id: check.input.same
    says: The value passes unchanged.
    gives: a
examples:
  - {type: float, args: [inf], flags: [assume-no-nan], gives: [inf]}
  - {type: float, args: [inf], flags: [assume-finite], gives: [ub]}
  - {type: float, args: [snan], flags: [assume-no-nan], gives: [ub]}
  - {type: float, args: [poison], flags: [assume-finite], gives: [poison]}
  - {type: float, args: [snan], flags: [status-read], gives: [snan]}
---
op: check.output
summary: What `--assume` makes of a value that the source returns or passes to an external call.
source: fpsem's own definition
operands: {a: T}
result: T
traits: [elementwise, strict, carrier]
flags: [assume-no-signed-zero]
rules:
  - id: assume.no-signed-zero
    says: A zero stands for both zeros.
    when: flag("assume-no-signed-zero") and is_float(a)
    gives: with_zero_sign(a, vary(i1))
  - id: check.output.same
    says: Otherwise the value passes unchanged.
    gives: a
examples:
  - {type: float, args: [-0.0], flags: [assume-no-signed-zero], gives: [0.0, -0.0]}
  - {type: float, args: [-1], flags: [assume-no-signed-zero], gives: [-1]}
  - {type: i8, args: [0], gives: [0]}
---
op: check.is_poison
summary: Tells poison from other values, as no program can. A proof about tensors uses it.
source: fpsem's own definition
operands: {a: T}
result: i1
traits: [elementwise]
rules:
  - id: check.is-poison
    says: The result is true of poison alone.
    gives: is_poison(a)
examples:
  - {type: float, args: [poison], gives: [true]}
  - {type: float, args: [nan], gives: [false]}
---
op: check.plain
summary: Any plain math op, as the stage `plain-status` sees it.
source: fpsem's own definition
like: llvm.fadd
flags: [status-read, in-target]
examples:
  - {type: half, args: [2048, 1], flags: [status-read, in-target], gives: [2048]}
---
op: check.gather
summary: A value of any type from its lanes. It serves where tensors are written out as scalars.
source: fpsem's own definition
operands: {"*lanes": any _}
result: any A
rules:
  - id: check.gather.lanes
    says: The operands are the lanes, in order.
    gives: "[lane for operand in lanes for lane in operand]"
examples:
  - {types: {A: <2 x i8>}, args: [i8 1, i8 poison], gives: ["<1, poison>"]}
---
op: check.lane
summary: One lane of a value of any type.
source: fpsem's own definition
operands: {a: any A}
result: T
attributes:
  lane: {type: integer}
rules:
  - id: check.lane.one
    says: The lanes are counted from zero.
    gives: a[lane]
examples:
  - {types: {A: <2 x i8>, T: i8}, args: ["<1, 2>"], attributes: {lane: 1}, gives: [2]}
---
op: check.undefined
summary: Stands for an op on tensors whose sizes or indices make it undefined.
source: fpsem's own definition
operands: {}
result: i32
rules:
  - id: check.undefined.always
    says: The sizes do not fit the op, or an index is out of bounds.
    gives: ub
examples:
  - {args: [], gives: [ub]}
