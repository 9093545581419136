version: 1
says: A frozen value is the same at every use.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 1.0, and at another use, 0.0; the source allows any float
source: |
  define float @f() {
    %r = freeze float undef
    ret float %r
  }
target: |
  define float @f() {
    ret float undef
  }
