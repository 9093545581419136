version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y) {
    %t0 = fcmp nnan olt float %x, %y
    %t1 = select nnan nsz i1 %t0, float %x, float %y
    ret float %t1
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = call nnan nsz float @llvm.minnum.f32(float %x, float %y)
    ret float %t0
  }
