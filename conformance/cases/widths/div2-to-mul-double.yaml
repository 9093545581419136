version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x) {
    %t0 = fdiv double %x, 0x4000000000000000
    ret double %t0
  }
target: |
  define double @f(double %x) {
    %t0 = fmul double %x, 0x3FE0000000000000
    ret double %t0
  }
