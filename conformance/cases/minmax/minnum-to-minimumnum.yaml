version: 1
says: They differ only on a signalling NaN.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
variants:
  - {policies: {minnum-snan: number}, verdict: valid}
  - {policies: {minnum-snan: either}, verdict: valid}
  - {policies: {minnum-snan: nan}, verdict: invalid}
witnesses:
  - args: ["snan(0x1)", "1.0"]
    shows: >-
      under minnum-snan=nan, the target gives 1.0; the source allows NaN, either sign, payload 0
      or 0x1, signalling NaN, either sign, payload 0x1
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.minnum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.minimumnum.f32(float %x, float %y)
    ret float %r
  }
