version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x, double %y) {
    %t0 = fneg double %x
    %t1 = fneg double %y
    %t2 = fdiv double %t0, %t1
    ret double %t2
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = fdiv double %x, %y
    ret double %t0
  }
