version: 1
says: NaN checks do not order the zeros.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: valid, alive2: invalid, opt-22: valid}
variants:
  - {policies: {minnum-zeros: ordered}, verdict: valid}
  - {policies: {minnum-zeros: either-operand}, verdict: invalid}
witnesses:
  - args: ["0.0", "-0.0"]
    shows: under llvm-2018, the target gives 0.0; the source allows -0.0
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call float @llvm.minimum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %m = call float @llvm.minnum.f32(float %x, float %y)
    %u = fcmp uno float %x, %y
    %r = select i1 %u, float 0x7FF8000000000000, float %m
    ret float %r
  }
