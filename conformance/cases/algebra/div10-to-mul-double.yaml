version: 1
says: One tenth is not representable.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["3.0"]
    shows: the target gives 0.30000000000000004; the source allows 0.3
source: |
  define double @f(double noundef %x) {
    %r = fdiv double %x, 10.0
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %r = fmul double %x, 0x3FB999999999999A
    ret double %r
  }
