version: 1
says: >-
  x=1000, y=1: src 1001, tgt +inf. The target brings in calls that the source lacks.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1.7976931348623157e+308", "1.0"]
  - args: ["1.0", "0.0"]
source: |
  declare double @asinh(double)

  define double @f(double noundef %x, double noundef %y) {
    %r = fadd reassoc double %x, %y
    ret double %r
  }
target: |
  declare double @asinh(double)

  define double @f(double noundef %x, double noundef %y) {
    %s = call double @llvm.sinh.f64(double %x)
    %a = call double @asinh(double %s)
    %r = fadd reassoc double %a, %y
    ret double %r
  }
