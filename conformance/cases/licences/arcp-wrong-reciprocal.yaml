version: 1
says: 0.3 is not the reciprocal of 3.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.7910953"]
    shows: the target gives 0.2373286; the source allows 0.26369843
source: |
  define float @f(float noundef %x) {
    %r = fdiv arcp float %x, 3.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul arcp float %x, 0x3FD3333340000000
    ret float %r
  }
