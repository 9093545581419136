version: 1
says: >-
  docs/licences.md refuses sqrt(x*y) -> sqrt(x)*sqrt(y). x=y=-3: src 1, tgt poison.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.2825814094792363", "-2.9793349613248292"]
source: |
  define double @f(double noundef %x, double noundef %y) {
    %a = fadd reassoc nnan double %x, 2.0
    %b = fadd reassoc nnan double %y, 2.0
    %m = fmul reassoc nnan double %a, %b
    %r = call reassoc nnan double @llvm.sqrt.f64(double %m)
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y) {
    %a = fadd reassoc nnan double %x, 2.0
    %b = fadd reassoc nnan double %y, 2.0
    %s = call reassoc nnan double @llvm.sqrt.f64(double %a)
    %t = call reassoc nnan double @llvm.sqrt.f64(double %b)
    %r = fmul reassoc nnan double %s, %t
    ret double %r
  }
