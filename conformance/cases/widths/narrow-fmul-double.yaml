version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x, double %y) {
    %t0 = fpext double %x to fp128
    %t1 = fpext double %y to fp128
    %t2 = fmul fp128 %t0, %t1
    %t3 = fptrunc fp128 %t2 to double
    ret double %t3
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = fmul double %x, %y
    ret double %t0
  }
