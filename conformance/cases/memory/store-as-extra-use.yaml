version: 1
says: >-
  InstCombine tests give a value a second use with a store; the store is the same on both sides.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %y, ptr %p) {
    %n = fneg float %y
    store float %n, ptr %p
    %r = fsub nnan float %x, %n
    ret float %r
  }
target: |
  define float @f(float %x, float %y, ptr %p) {
    %n = fneg float %y
    store float %n, ptr %p
    %r = fadd nnan float %x, %y
    ret float %r
  }
