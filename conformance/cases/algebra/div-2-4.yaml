version: 1
says: A subnormal result is rounded twice.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["2.5e-323"]
    shows: the target gives 5e-324; the source allows 0.0
source: |
  define double @f(double noundef %x) {
    %a = fdiv double %x, 2.0
    %r = fdiv double %a, 4.0
    ret double %r
  }
target: |
  define double @f(double noundef %x) {
    %r = fdiv double %x, 8.0
    ret double %r
  }
