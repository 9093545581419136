version: 1
says: reassoc gives no right to add nnan.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan"]
    shows: the target gives poison; the source allows NaN, either sign, payload 0
source: |
  define float @f(float noundef %x) {
    %a = fmul reassoc float %x, 3.0
    %r = fmul reassoc float %a, 5.0
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = fmul reassoc nnan float %x, 15.0
    ret float %r
  }
