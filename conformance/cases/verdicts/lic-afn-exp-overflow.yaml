version: 1
says: >-
  x=1: src e, tgt inf/inf = NaN; NaN for every x above -290.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2.322272328232847"]
source: |
  define double @f(double noundef %x) {
    %r = call afn double @llvm.exp.f64(double %x)
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %a = fadd double %x, 1000.0
    %n = call afn double @llvm.exp.f64(double %a)
    %d = call afn double @llvm.exp.f64(double 1000.0)
    %r = fdiv double %n, %d
    ret double %r
  }
