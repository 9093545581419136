version: 1
says: >-
  A load from a constant coefficient table, as in libm.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  @c = internal constant [2 x double] [double 1.0, double 0.5]
  define double @f(double noundef %x) {
    %k = load double, ptr getelementptr inbounds ([2 x double], ptr @c, i64 0, i64 1)
    %r = fmul double %x, %k
    ret double %r
  }
target: |
  @c = internal constant [2 x double] [double 1.0, double 0.5]
  define double @f(double noundef %x) {
    %r = fmul double %x, 0.5
    ret double %r
  }
