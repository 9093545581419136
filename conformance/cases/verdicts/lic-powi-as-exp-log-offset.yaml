version: 1
says: >-
  x=-4: src 4, tgt NaN.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.3946360492973633"]
source: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    %r = fmul reassoc double %a, %a
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    %l = call reassoc double @llvm.log.f64(double %a)
    %m = fmul reassoc double %l, 2.0
    %r = call reassoc double @llvm.exp.f64(double %m)
    ret double %r
  }
