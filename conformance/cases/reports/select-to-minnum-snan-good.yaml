version: 1
says: Unlike minnum, minimumnum returns the number for both kinds of NaN.
report: https://github.com/llvm/llvm-project/issues/170486
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %low = fcmp olt float %v, 8.0
    %out = select nnan nsz i1 %low, float %v, float 8.0
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call nsz float @llvm.minimumnum.f32(float %v, float 8.0)
    ret float %out
  }
  declare float @llvm.minimumnum.f32(float, float)
