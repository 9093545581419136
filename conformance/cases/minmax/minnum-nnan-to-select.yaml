version: 1
says: (-0.0, +0.0) selects +0.0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: valid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: invalid}
variants:
  - {policies: {minnum-zeros: ordered}, verdict: invalid}
  - {policies: {minnum-zeros: either-operand}, verdict: valid}
witnesses:
  - args: ["-0.0", "0.0"]
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call nnan float @llvm.minnum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %c = fcmp olt float %x, %y
    %r = select i1 %c, float %x, float %y
    ret float %r
  }
