version: 1
says: >-
  x=-2000: src 1000, tgt -1000.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2000.0"]
source: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    %m = fmul fast double %a, %a
    %r = call fast double @llvm.sqrt.f64(double %m)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    ret double %a
  }
