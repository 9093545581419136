version: 1
says: >-
  Every caller of the internal @scale passes 3.0, so IPSCCP may use it.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define internal double @scale(double noundef %x, double noundef %k) noinline {
    %r = fmul double %x, %k
    ret double %r
  }
  define double @f(double noundef %x) {
    %r = call double @scale(double %x, double 3.0)
    ret double %r
  }
target: |
  define internal double @scale(double noundef %x, double noundef %k) noinline {
    %r = fmul double %x, 3.0
    ret double %r
  }
  define double @f(double noundef %x) {
    %r = call double @scale(double %x, double 3.0)
    ret double %r
  }
