version: 1
says: >-
  docs/licences.md refuses log(x*x) -> 2*log(x). x=-1001: src 0, tgt poison.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-1002.0"]
source: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    %m = fmul fast double %a, %a
    %r = call fast double @llvm.log.f64(double %m)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd fast double %x, 1000.0
    %l = call fast double @llvm.log.f64(double %a)
    %r = fmul fast double %l, 2.0
    ret double %r
  }
