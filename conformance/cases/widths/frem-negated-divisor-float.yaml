version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y) {
    %t0 = fneg float %y
    %t1 = frem float %x, %t0
    ret float %t1
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = frem float %x, %y
    ret float %t0
  }
