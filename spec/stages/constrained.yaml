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
    says: Under fpexcept.ignore nobody reads the flags, so none counts as raised.
    when: attribute("exceptions") == "ignore"
    gives: 0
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
trait: never-rounds
summary: The op names a rounding mode only for uniformity, so a wrong one does no harm.
