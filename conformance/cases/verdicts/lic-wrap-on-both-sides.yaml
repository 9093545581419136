version: 1
says: >-
  n=m=2^31-1 wraps to -2; x=2: src 0.0625, tgt +inf. The wrap goes unchecked because both sides have
  the add.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2.421310235564628", "65536", "-2147483648"]
  - args: ["1.000244140625", "-2147483648", "2147483647"]
source: |
  define double @f(double noundef %x, i32 noundef %n, i32 noundef %m) {
    %s = add i32 %n, %m
    %p = call fast double @llvm.powi.f64.i32(double %x, i32 %s)
    %r = fmul fast double %p, %p
    ret double %r
  }
target: |
  define double @f(double noundef %x, i32 noundef %n, i32 noundef %m) {
    %s = add i32 %n, %m
    %p = call fast double @llvm.powi.f64.i32(double %x, i32 %s)
    %a = call fast double @llvm.powi.f64.i32(double %x, i32 %n)
    %b = call fast double @llvm.powi.f64.i32(double %x, i32 %m)
    %t = fmul fast double %a, %b
    %r = fmul fast double %p, %t
    ret double %r
  }
