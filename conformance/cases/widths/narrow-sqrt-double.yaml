version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double %x) {
    %t0 = fpext double %x to fp128
    %t1 = call fp128 @llvm.sqrt.f128(fp128 %t0)
    %t2 = fptrunc fp128 %t1 to double
    ret double %t2
  }
target: |
  define double @f(double %x) {
    %t0 = call double @llvm.sqrt.f64(double %x)
    ret double %t0
  }
