version: 1
says: "Holds for an undef argument too: each pick has its own NaN choice."
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x) {
    %r = fmul float %x, 1.0
    ret float %r
  }
target: |
  define float @f(float %x) {
    ret float %x
  }
