version: 1
says: >-
  x=-1002: src 8, tgt -8.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
witnesses:
  - args: ["-1002.0"]
source: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    %m = call fast double @llvm.pow.f64(double %a, double 2.0)
    %r = call fast double @llvm.pow.f64(double %m, double 1.5)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    %r = call fast double @llvm.pow.f64(double %a, double 3.0)
    ret double %r
  }
