version: 1
says: >-
  The pointer is never used.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, ptr %p) {
    %r = fmul float %x, 1.0
    ret float %r
  }
target: |
  define float @f(float %x, ptr %p) {
    ret float %x
  }
