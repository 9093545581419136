version: 1
says: >-
  x=poison: the source is a square times 15, never negative; the target freezes twice and may give
  -15.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["poison"]
source: |
  define float @f(float %x) {
    %f = freeze float %x
    %l = fmul float %f, %f
    %a = fmul reassoc float %l, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float %x) {
    %f = freeze float %x
    %g = freeze float %x
    %l = fmul float %f, %g
    %r = fmul reassoc float %l, 15.0
    ret float %r
  }
