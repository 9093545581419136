stage: static-rounding
summary: A constrained op's rounding mode describes the environment, and does not set it.
source: LangRef 22, Constrained Floating-Point Intrinsics
at: before
traits: [constrained]
unless: [never-rounds]
rules:
  - id: constrained.wrong-rounding
    says: Naming a rounding mode other than the environment's is undefined behaviour.
    when: attribute("rounding", "dynamic") != "dynamic" and dynamic_rounding() != attribute("rounding")
    gives: ub
---
stage: plain-rounding
summary: A function that is not strictfp counts on the default rounding mode, whoever calls it.
source: LangRef 22, Floating-Point Environment
at: before
flags: [plain-callee]
traits: [math]
rules:
  - id: plain.wrong-rounding
    says: To compute there under another rounding mode is undefined behaviour.
    when: dynamic_rounding() != "nearest-even"
    gives: ub
---
stage: status
summary: Which of the flags that a constrained op raises can be observed.
description: >-
  The flags are those of the operands as the op reads them, so after any flushing. Flushing a result
  raises nothing further.
source: LangRef 22, Constrained Floating-Point Intrinsics
at: status
of: all
traits: [constrained]
rules:
  - id: status.ignore
    says: Under fpexcept.ignore the op makes no promise about the flags.
    when: attribute("exceptions") == "ignore"
    gives: unpromised(value, operands)
  - id: status.poison
    says: A poison operand may stand for any value, so any flags may be raised.
    source: LangRef 22, Poison Values
    when: any(is_poison(v) for v in operands)
    gives: choose(type_of(value))
  - id: status.maytrap
    says: Under fpexcept.maytrap any of the op's flags may be lost, but no other is raised.
    when: attribute("exceptions") == "maytrap"
    gives: value & choose(type_of(value))
  - id: status.strict
    says: Under fpexcept.strict exactly the op's flags are raised.
    gives: value
---
stage: plain-status
summary: A plain op among strict ones is not kept from raising flags.
source: LangRef 22, Constrained Floating-Point Intrinsics
at: status
of: all
flags: [status-read]
unless: [constrained]
rules:
  - id: status.plain
    says: A plain math op is like one under fpexcept.ignore. If it states no flags, it may raise any.
    when: trait("math")
    gives: unpromised(value if declares_raises() else value | ~0, operands)
  - {id: status.none, says: "An op that only moves bits raises nothing.", gives: 0}
---
define: unpromised
summary: >-
  The flags of an op that makes no promise about them. They count only if the source reads flags
  somewhere. Then the source's op leaves them open, and the target's may raise its own.
parameters: [flags, operands]
cases:
  not flag("status-read"): 0
  flag("in-target") and not any(is_poison(v) for v in operands): flags & choose(type_of(flags))
  otherwise: choose(type_of(flags))
---
flag: status-read
kind: context
summary: Set on every instruction if the source has an op under fpexcept.strict or fpexcept.maytrap.
source: fpsem's own definition
---
flag: in-target
kind: context
summary: Set with `status-read` on every instruction of the target.
source: fpsem's own definition
---
flag: plain-callee
kind: context
summary: Set on the instructions of a callee that is not strictfp, if the source has a function that is.
source: fpsem's own definition
---
trait: never-rounds
summary: The op names a rounding mode only for uniformity, so a wrong one does no harm.
