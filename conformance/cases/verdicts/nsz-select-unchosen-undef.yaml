version: 1
says: >-
  %x is in the arm that is not chosen, so the result is one zero and not an undef.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float noundef %y) {
    %r = select nsz i1 false, float 1.0, float %y
    ret float %r
  }
target: |
  define float @f(float %x, float noundef %y) {
    %r = select nsz i1 false, float %x, float %y
    ret float %r
  }
