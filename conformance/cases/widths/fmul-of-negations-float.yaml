version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y) {
    %t0 = fneg float %x
    %t1 = fneg float %y
    %t2 = fmul float %t0, %t1
    ret float %t2
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = fmul float %x, %y
    ret float %t0
  }
