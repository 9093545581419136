version: 1
says: >-
  x=-2000, y=z=1: src 1000, tgt -1000.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1002.0", "-1.102888881667657", "2.6491572153983687"]
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z) {
    %a = fadd fast double %x, 1000.0
    %f = call fast double @llvm.fabs.f64(double %a)
    %m = fmul fast double %f, %y
    %r = fmul fast double %m, %z
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z) {
    %a = fadd fast double %x, 1000.0
    %m = fmul fast double %y, %z
    %r = fmul fast double %a, %m
    ret double %r
  }
