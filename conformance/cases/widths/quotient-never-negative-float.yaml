version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f(float %x, float %y) {
    %t0 = call float @llvm.sqrt.f32(float %x)
    %t1 = call float @llvm.fabs.f32(float %y)
    %t2 = fdiv float %t0, %t1
    %t3 = fcmp olt float %t2, 0x8000000000000000
    ret i1 %t3
  }
target: |
  define i1 @f(float %x, float %y) {
    %t0 = fcmp olt float 0x0000000000000000, 0x0000000000000000
    ret i1 %t0
  }
