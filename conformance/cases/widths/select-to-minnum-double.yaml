version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x, double %y) {
    %t0 = fcmp nnan olt double %x, %y
    %t1 = select nnan nsz i1 %t0, double %x, double %y
    ret double %t1
  }
target: |
  define double @f(double %x, double %y) {
    %t0 = call nnan nsz double @llvm.minnum.f64(double %x, double %y)
    ret double %t0
  }
