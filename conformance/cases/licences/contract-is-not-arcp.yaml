version: 1
says: contract allows nothing here.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["5.0"]
    shows: the target gives 1.6666667; the source allows 1.6666666
source: |
  define float @f(float noundef %x) {
    %r = fdiv contract float %x, 3.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul contract float %x, 0x3FD5555560000000
    ret float %r
  }
