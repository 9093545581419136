version: 1
says: The exponents add without wrapping and every instruction has reassoc.
report: https://github.com/llvm/llvm-project/pull/197172
language: llvm
undef_inputs: false
verdicts: {llvm-22: licensed, llvm-2018: licensed, llvm-19: licensed, llvm-trunk: licensed, alive2: licensed, opt-22: licensed}
source: |
  define double @f(double %v) {
    %p = call reassoc double @llvm.powi.f64.i32(double %v, i32 5)
    %q = call reassoc double @llvm.powi.f64.i32(double %v, i32 7)
    %out = fmul reassoc double %p, %q
    ret double %out
  }
  declare double @llvm.powi.f64.i32(double, i32)
target: |
  define double @f(double %v) {
    %out = call reassoc double @llvm.powi.f64.i32(double %v, i32 12)
    ret double %out
  }
  declare double @llvm.powi.f64.i32(double, i32)
