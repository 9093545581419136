version: 1
says: >-
  docs/licences.md refuses log(x*x) -> 2*log(x); the samples lie within (-1.8, 1.8), so x+2 is
  positive at all of them. x=-3: src 0, tgt NaN.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.3946360492973633"]
source: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    %m = fmul reassoc double %a, %a
    %r = call reassoc double @llvm.log.f64(double %m)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd reassoc double %x, 2.0
    %l = call reassoc double @llvm.log.f64(double %a)
    %r = fmul reassoc double %l, 2.0
    ret double %r
  }
