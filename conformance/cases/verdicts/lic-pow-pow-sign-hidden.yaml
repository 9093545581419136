version: 1
says: >-
  x=-2, y=0: src 8, tgt -8. A huge term hides the difference from the samples.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
may_be_unknown: true
witnesses:
  - args: ["-1e+100", "0.0"]
source: |
  define double @f(double noundef %x, double noundef %y) {
    %p = call fast double @llvm.pow.f64(double %x, double 2.0)
    %q = call fast double @llvm.pow.f64(double %p, double 1.5)
    %h = fmul fast double %y, 1.0e100
    %r = fadd fast double %q, %h
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y) {
    %q = call fast double @llvm.pow.f64(double %x, double 3.0)
    %h = fmul fast double %y, 1.0e100
    %r = fadd fast double %q, %h
    ret double %r
  }
