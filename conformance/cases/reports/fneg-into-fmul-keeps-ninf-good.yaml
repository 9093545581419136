version: 1
says: The new multiplication does not take ninf from the negation.
report: https://github.com/llvm/llvm-project/pull/94148
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %prod = fmul float %v, 0.0
    %out = fneg ninf float %prod
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = fmul float %v, -0.0
    ret float %out
  }
