version: 1
says: >-
  At zero the two factors are infinity and zero, and afn gives no right to turn an infinity into a
  NaN.
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
source: |
  define double @f(double %x) {
    %r = call afn double @llvm.pow.f64(double %x, double -1.5)
    ret double %r
  }
target: |
  define double @f(double %x) {
    %sqrt = call afn double @llvm.sqrt.f64(double %x)
    %1 = call afn double @llvm.powi.f64.i32(double %x, i32 -2)
    %r = fmul afn double %1, %sqrt
    ret double %r
  }
