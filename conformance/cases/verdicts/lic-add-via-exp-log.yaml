version: 1
says: >-
  x=-5, y=1: src -4, tgt NaN; so for every x < -2.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["1.0", "1.0"]
source: |
  define double @f(double noundef %x, double noundef %y) {
    %r = fadd reassoc nsz double %x, %y
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y) {
    %h = fadd double %x, 2.0
    %s = call double @llvm.log.f64(double %h)
    %a = call double @llvm.exp.f64(double %s)
    %d = fsub double %a, 2.0
    %r = fadd reassoc nsz double %d, %y
    ret double %r
  }
