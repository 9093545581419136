version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x) {
    %t0 = fdiv nnan float %x, %x
    ret float %t0
  }
target: |
  define float @f(float %x) {
    ret float 0x3FF0000000000000
  }
