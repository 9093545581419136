version: 1
says: >-
  The inliner does this: the callee runs in its caller's mode, which is ieee.
language: llvm
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define i1 @iszero(float %x) "denormal-fp-math"="dynamic,dynamic" {
    %r = fcmp oeq float %x, 0.0
    ret i1 %r
  }

  define i1 @f(float noundef %x) {
    %r = call i1 @iszero(float %x)
    ret i1 %r
  }
target: |
  define i1 @iszero(float %x) "denormal-fp-math"="dynamic,dynamic" {
    %r = fcmp oeq float %x, 0.0
    ret i1 %r
  }

  define i1 @f(float noundef %x) {
    %r = fcmp oeq float %x, 0.0
    ret i1 %r
  }
