version: 1
says: >-
  x=0, y=1e100: src 1, tgt 0.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-5e-101", "-1.0"]
source: |
  define double @f(double noundef %x, double noundef %y) {
    %a = fmul fast double %y, 1.0e-100
    %r = fadd fast double %a, %x
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y) {
    ret double %x
  }
