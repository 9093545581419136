stage: flush-inputs
summary: The function's input mode may turn a subnormal operand into a zero.
source: LangRef 22, "denormal-fp-math"
at: operand
traits: [math]
rules:
  - id: subnormal.input-must
    says: Outside the ieee input mode, a subnormal operand is read as zero.
    policy: {denormal-input: must}
    when: subnormal_mode(value, "input") != "ieee" and is_subnormal(value)
    gives: flushed(value, "input")
  - id: subnormal.input-may
    says: Outside the ieee input mode, a subnormal operand may be read as zero.
    policy: {denormal-input: may}
    when: subnormal_mode(value, "input") != "ieee" and is_subnormal(value)
    gives: either(value, flushed(value, "input"))
---
stage: flush-outputs
summary: The function's output mode may turn a subnormal result into a zero.
source: LangRef 22, "denormal-fp-math"
at: result
traits: [math]
rules:
  - id: subnormal.output
    says: Outside the ieee output mode, a subnormal result may become zero.
    when: subnormal_mode(value, "output") != "ieee" and is_subnormal(value)
    gives: either(value, flushed(value, "output"))
---
define: flushed
summary: The zero that replaces a subnormal. Only the preserve-sign mode keeps its sign.
parameters: [x, direction]
is: with_sign(constant(x, 0), sign(x) and subnormal_mode(x, direction) == "preserve-sign")
