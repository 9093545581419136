op: aarch64.compare
summary: Compares two floats, or under `ac` their magnitudes.
source: Arm Architecture Reference Manual, FPCompareEQ, FPCompareGE, FPCompareGT, FPCompareNE and FPCompareUN
operands: {a: F, b: F}
result: i1
traits: [elementwise, strict, math]
flags: [fast-math]
attributes: {test: {values: [cmpeq, cmpne, cmpge, cmpgt, cmpuo, acge, acgt]}}
rules:
  - id: aarch64.compare.relation
    says: A NaN makes every relation false but `ne` and `uo`.
    gives:
      cases:
        test == "cmpeq": a == b
        test == "cmpne": not a == b
        test == "cmpge": a >= b
        test == "cmpgt": a > b
        test == "cmpuo": unordered(a, b)
        test == "acge": absolute(a) >= absolute(b)
        otherwise: absolute(a) > absolute(b)
examples:
  - {type: float, args: [nan, 1], attributes: {test: cmpne}, gives: [true]}
  - {type: float, args: [-2, 1], attributes: {test: acgt}, gives: [true]}
---
op: aarch64.sve.compare
summary: Compares the active lanes. The others are false.
source: Arm Architecture Reference Manual, FCM<cc> and FAC<cc> of SVE
intrinsics: ["llvm.aarch64.sve.f{test}"]
operands: {active: i1, a: F, b: F}
result: i1
traits: [elementwise, compound]
attributes: {test: {values: [cmpeq, cmpne, cmpge, cmpgt, cmpuo, acge, acgt]}}
depends_on: "[active, *[lane if active else constant(F, 0) for lane in [a, b]]]"
rules:
  - id: aarch64.sve.compare.active
    says: The operands of an inactive lane are not read.
    gives: 'where_active(active, lambda: apply_as(i1, "aarch64.compare", a, b), constant(i1, 0))'
examples:
  - {type: float, args: [false, poison, 1], attributes: {test: cmpne}, gives: [false]}
  - {type: float, args: [true, 2, 1], attributes: {test: cmpge}, gives: [true]}
