version: 1
says: The two functions disagree at -inf and at -0.0.
report: https://github.com/llvm/llvm-project/pull/205592
made_by: opt 22.1.8 -passes=amdgpu-simplifylib
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define float @f(float %v) {
    %out = call float @llvm.pow.f32(float %v, float 0.5)
    ret float %out
  }
  declare float @llvm.pow.f32(float, float)
target: |
  define float @f(float %v) {
    %out = call float @llvm.sqrt.f32(float %v)
    ret float %out
  }
  declare float @llvm.sqrt.f32(float)
