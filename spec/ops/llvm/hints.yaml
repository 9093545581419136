op: llvm.assume
summary: A promise that a condition holds.
source: LangRef 22, 'llvm.assume' Intrinsic
operands: {condition: i1}
result: []
rules:
  - id: assume.violated
    says: A condition that is false or poison, or undef and so might be false, is undefined behaviour.
    when: is_poison(condition) or not condition
    gives: ub
  - {id: assume.holds, says: "Otherwise nothing happens.", gives: "[]"}
examples:
  - {args: [true], forbids: [ub]}
  - {args: [false], gives: [ub]}
  - {args: [poison], gives: [ub]}
  - {args: [undef], gives: [ub]}
---
op: llvm.assume.bundles
summary: An `llvm.assume` with operand bundles. Each bundle is a further operand, with that attribute and `noundef`.
source: LangRef 22, Assume Operand Bundles
like: llvm.assume
operands: {condition: i1, "*values": any _}
examples:
  - {args: [true, float 1], forbids: [ub]}
  - {args: [false, float 1], gives: [ub]}
---
op: llvm.arithmetic.fence
summary: Passes a float on, and keeps fast-math rewrites from reaching across.
source: LangRef 22, 'llvm.arithmetic.fence' Intrinsic
operands: {a: F}
result: F
traits: [elementwise, strict, carrier]
flags: [fast-math]
rules:
  - {id: arithmetic.fence.same, says: "No bit changes.", gives: a}
examples:
  - {type: float, args: [snan(0x5)], gives: [snan(0x5)]}
---
op: llvm.ssa.copy
summary: Gives a value a second name.
source: LangRef 22, 'llvm.ssa.copy' Intrinsic
operands: {a: T}
result: T
traits: [elementwise, strict, carrier]
flags: [fast-math]
rules:
  - {id: ssa.copy.same, says: "No bit changes.", gives: a}
examples:
  - {type: float, args: [snan(0x5)], gives: [snan(0x5)]}
---
op: llvm.expect
summary: Passes an integer on, with a hint at its likely value.
source: LangRef 22, 'llvm.expect' Intrinsic
operands: {a: I, likely: I}
result: I
traits: [elementwise]
rules:
  - {id: expect.same, says: "The result is the first operand, whatever the hint.", gives: a}
examples:
  - {type: i32, args: [3, 4], gives: [3]}
---
op: llvm.expect.with.probability
summary: Passes an integer on, with a hint at its likely value and how likely that is.
source: LangRef 22, 'llvm.expect.with.probability' Intrinsic
like: llvm.expect
operands: {a: I, likely: I, probability: double}
examples:
  - {type: i32, args: [3, 4, 0.75], gives: [3]}
---
op: llvm.is.constant
summary: Whether the compiler found a value to be constant.
source: LangRef 22, 'llvm.is.constant.*' Intrinsic
operands: {a: any A}
result: i1
attributes:
  literal: {type: boolean, default: false}
rules:
  - {id: is.constant.literal, says: "An operand that is written as a number is constant.", when: literal, gives: "True"}
  - id: is.constant.either
    says: Otherwise the answer depends on how far optimisation has got, so it may be either.
    gives: choose(i1)
examples:
  - {type: float, args: [1], gives: [true, false]}
  - {type: float, args: [1], attributes: {literal: true}, gives: [true]}
---
op: llvm.donothing
summary: Does nothing.
source: LangRef 22, 'llvm.donothing' Intrinsic
operands: {}
result: []
rules:
  - {id: donothing.nothing, says: "Nothing happens.", gives: "[]"}
examples:
  - {args: [], forbids: [ub]}
---
op: llvm.sideeffect
summary: Does nothing, but keeps an endless loop from being removed.
source: LangRef 22, 'llvm.sideeffect' Intrinsic
like: llvm.donothing
more_traits: [progress]
---
trait: progress
summary: The op counts as an effect, so a loop that holds it may run for ever even under mustprogress.
---
op: llvm.fake.use
summary: Does nothing, but keeps a value alive for a debugger.
source: LangRef 22, 'llvm.fake.use' Intrinsic
like: llvm.donothing
operands: {"*values": any _}
examples:
  - {args: [float poison], forbids: [ub]}
