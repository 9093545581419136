version: 1
says: With nnan on the comparison a NaN input is already poison.
report: https://github.com/llvm/llvm-project/issues/136646
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %v) {
    %flip = fsub float 0.0, %v
    %nonpos = fcmp nnan ole float %v, 0.0
    %out = select i1 %nonpos, float %flip, float %v
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call float @llvm.fabs.f32(float %v)
    ret float %out
  }
  declare float @llvm.fabs.f32(float)
