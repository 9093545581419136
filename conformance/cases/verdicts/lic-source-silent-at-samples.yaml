version: 1
says: >-
  sqrt(x*y) -> sqrt(x)*sqrt(y) is refused alone, but here the source has no value at any sample.
  x=y=-1, z=110: src 10, tgt poison.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-2.0", "-12.0", "12.0"]
source: |
  define double @f(double noundef %x, double noundef %y, double noundef %z) {
    %w = fadd reassoc nnan double %z, -1.0e1
    %k = call reassoc nnan double @llvm.sqrt.f64(double %w)
    %m = fmul reassoc nnan double %x, %y
    %s = call reassoc nnan double @llvm.sqrt.f64(double %m)
    %r = fmul reassoc nnan double %s, %k
    ret double %r
  }
target: |
  define double @f(double noundef %x, double noundef %y, double noundef %z) {
    %w = fadd reassoc nnan double %z, -1.0e1
    %k = call reassoc nnan double @llvm.sqrt.f64(double %w)
    %a = call reassoc nnan double @llvm.sqrt.f64(double %x)
    %b = call reassoc nnan double @llvm.sqrt.f64(double %y)
    %s = fmul reassoc nnan double %a, %b
    %r = fmul reassoc nnan double %s, %k
    ret double %r
  }
