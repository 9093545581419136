version: 1
says: The reciprocal is exact.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef %x) {
    %r = fdiv float %x, 8.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul float %x, 0.125
    ret float %r
  }
