version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x, double %y) {
    %t0 = fmul double %x, %y
    ret double %t0
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = fmul double %y, %x
    ret double %t0
  }
