version: 1
says: >-
  x=poison: tgt poison.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["poison"]
source: |
  define float @f(float %x) {
    %l = freeze float %x
    %a = fmul reassoc float %l, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float %x) {
    %r = fmul reassoc float %x, 15.0
    ret float %r
  }
