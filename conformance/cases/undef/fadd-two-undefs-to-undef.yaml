version: 1
says: Two undef operands reach every value, NaNs of both signs included.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f() {
    %r = fadd float undef, undef
    ret float %r
  }
target: |
  define float @f() {
    ret float undef
  }
