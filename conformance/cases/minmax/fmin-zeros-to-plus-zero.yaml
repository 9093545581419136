version: 1
says: Only an unordered minnum may give +0.0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: valid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: invalid}
variants:
  - {policies: {minnum-zeros: ordered}, verdict: invalid}
  - {policies: {minnum-zeros: either-operand}, verdict: valid}
witnesses:
  - args: []
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f() {
    %r = call float @llvm.minnum.f32(float -0.0, float 0.0)
    ret float %r
  }
target: |
  define float @f() {
    ret float 0.0
  }
