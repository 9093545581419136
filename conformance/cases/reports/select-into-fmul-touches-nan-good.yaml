version: 1
says: With nnan on the select there is no NaN to preserve.
report: https://github.com/llvm/llvm-project/issues/74297
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(i1 %use, float %base, float %k) {
    %prod = fmul float %base, %k
    %out = select nnan i1 %use, float %prod, float %base
    ret float %out
  }
target: |
  define float @f(i1 %use, float %base, float %k) {
    %by = select i1 %use, float %k, float 1.0
    %out = fmul float %base, %by
    ret float %out
  }
