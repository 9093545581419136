"""A spec of a few documents, which loads in milliseconds."""

SMALL = """\
spec: Small
version: 1
release: 0.0.1
default_profile: plain
stages: [poison]
---
trait: elementwise
summary: Lane by lane.
---
flag: nnan
summary: No NaNs.
source: A test.
kind: value
---
policy: zero
summary: What a zero divisor does.
source: A test.
readings: {ieee: It divides., ub: It traps.}
---
profile: plain
summary: The only one.
policies: {zero: ieee}
---
stage: poison
summary: Poison spreads.
source: A test.
at: before
rules:
  - {id: poison.spreads, says: Always., when: any(is_poison(v) for v in operands), gives: poison}
---
define: quotient
summary: To nearest.
parameters: [a, b]
is: divide(a, b, "nearest-even")
---
op: test.divide
summary: A quotient.
source: A test.
operands: {a: F, b: F}
result: F
traits: [elementwise]
flags: [nnan]
attributes: {steps: {type: integer, default: 1}}
let: {top: a}
rules:
  - {id: divide.trap, says: It traps., policy: {zero: ub}, when: is_zero(b), gives: ub}
  - id: divide.value
    says: It divides.
    gives: quotient(top, b)
examples:
  - {type: float, args: [1, 2], gives: [0.5]}
  - {type: half, args: [1, 0.0], policy: {zero: ub}, gives: [ub]}
---
op: test.again
summary: The same.
source: A test.
like: test.divide
---
op: llvm.ret
summary: Returns.
source: A test.
operands: {a: T}
result: T
rules: [{id: ret.value, says: It returns., gives: a}]
examples: [{type: i8, args: [1], gives: [1]}]
"""


def edited(old, new):
    assert SMALL.count(old) == 1, old
    return SMALL.replace(old, new)


def write_spec(folder, text=SMALL):
    folder.mkdir(exist_ok=True)
    (folder / "small.yaml").write_text(text, encoding="utf-8")
    return folder
