version: 1
says: Without NaNs and signed zeros they agree.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef %x, float noundef %y) {
    %r = call nnan nsz float @llvm.minnum.f32(float %x, float %y)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y) {
    %c = fcmp olt float %x, %y
    %r = select i1 %c, float %x, float %y
    ret float %r
  }
