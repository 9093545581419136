version: 1
says: NaN is one value, undef is all of them.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: []
    shows: the target gives 1.0; the source allows nan
source: |
  define float @f() {
    ret float 0x7FF8000000000000
  }
target: |
  define float @f() {
    ret float undef
  }
