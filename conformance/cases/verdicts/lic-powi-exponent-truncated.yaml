version: 1
says: >-
  n=65536, x=2: src +inf, tgt 2.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0", "2147483647"]
source: |
  define double @f(double noundef %x, i32 noundef %n) {
    %p = call fast double @llvm.powi.f64.i32(double %x, i32 %n)
    %r = fmul fast double %p, %x
    ret double %r
  }
target: |
  define double @f(double noundef %x, i32 noundef %n) {
    %t = trunc i32 %n to i16
    %e = sext i16 %t to i32
    %s = add i32 %e, 1
    %r = call fast double @llvm.powi.f64.i32(double %x, i32 %s)
    ret double %r
  }
