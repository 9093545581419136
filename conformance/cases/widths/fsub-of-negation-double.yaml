version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x, double %y) {
    %t0 = fneg double %y
    %t1 = fsub double %x, %t0
    ret double %t1
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = fadd double %x, %y
    ret double %t0
  }
