version: 1
says: Without ninf the minnum accepts the infinity that the select discarded.
report: https://github.com/llvm/llvm-project/issues/136430
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %low = fcmp nnan olt float %v, 8.0
    %out = select nnan ninf nsz i1 %low, float %v, float 8.0
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call nnan nsz float @llvm.minnum.f32(float %v, float 8.0)
    ret float %out
  }
  declare float @llvm.minnum.f32(float, float)
