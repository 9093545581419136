version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @f(double %x, double %y) {
    %t0 = call double @llvm.sqrt.f64(double %x)
    %t1 = call double @llvm.fabs.f64(double %y)
    %t2 = fdiv double %t0, %t1
    %t3 = fcmp olt double %t2, 0x8000000000000000
    ret i1 %t3
  }
target: |
  define i1 @f(double %x, double %y) {
    %t0 = fcmp olt double 0x0000000000000000, 0x0000000000000000
    ret i1 %t0
  }
