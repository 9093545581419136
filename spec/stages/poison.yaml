stage: poison
summary: Poison spreads from operands to results.
source: LangRef 22, Poison Values
at: before
traits: [strict]
rules:
  - id: poison.propagates
    says: If an operand is poison, so is the result.
    when: any(is_poison(v) for v in operands)
    gives: poison
