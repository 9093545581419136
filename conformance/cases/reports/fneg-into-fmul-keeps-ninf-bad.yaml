version: 1
says: >-
  The negation promised that the product is not infinite, which says nothing about the factor.
report: https://github.com/llvm/llvm-project/pull/94148
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["inf"]
    shows: the target gives poison; the source allows NaN, either sign, payload 0
source: |
  define float @f(float %v) {
    %prod = fmul float %v, 0.0
    %out = fneg ninf float %prod
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = fmul ninf float %v, -0.0
    ret float %out
  }
