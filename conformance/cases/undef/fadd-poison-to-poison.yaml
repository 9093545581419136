version: 1
says: Poison propagates.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float noundef %x) {
    %r = fadd float %x, poison
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    ret float poison
  }
