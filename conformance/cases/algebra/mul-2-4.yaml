version: 1
says: Scaling up by powers of two is exact until both sides overflow.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef %x) {
    %a = fmul float %x, 2.0
    %r = fmul float %a, 4.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul float %x, 8.0
    ret float %r
  }
