version: 1
says: The reciprocal is exact.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define double @f(double noundef %x) {
    %r = fdiv double %x, 8.0
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %r = fmul double %x, 0.125
    ret double %r
  }
