version: 1
says: With nsz on the select either zero is an acceptable result.
report: https://github.com/llvm/llvm-project/issues/57357
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %neg = fcmp olt float %v, 0.0
    %out = select nsz i1 %neg, float -0.0, float %v
    ret float %out
  }
target: |
  define float @f(float %v) {
    %neg = fcmp ole float %v, 0.0
    %out = select nsz i1 %neg, float -0.0, float %v
    ret float %out
  }
