version: 1
says: >-
  @callee is internal and its one caller passes a non-negative number, so the inferred nofpclass is
  right (opt -passes=attributor).
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define internal float @callee(float %x) {
    %r = fmul float %x, 2.0
    ret float %r
  }
  define float @f(i32 %i) {
    %x = uitofp i32 %i to float
    %r = call float @callee(float %x)
    ret float %r
  }
target: |
  define internal float @callee(float nofpclass(nan inf nzero sub nnorm) %x) {
    %r = fmul float %x, 2.0
    ret float %r
  }
  define float @f(i32 %i) {
    %x = uitofp i32 %i to float
    %r = call float @callee(float %x)
    ret float %r
  }
