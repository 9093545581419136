version: 1
says: The select passes a NaN through with its sign, and fabs clears that sign.
report: https://github.com/llvm/llvm-project/issues/136646
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-nan"]
    shows: the target gives nan; the source allows -nan
source: |
  define float @f(float %v) {
    %flip = fsub float 0.0, %v
    %nonpos = fcmp ole float %v, 0.0
    %out = select i1 %nonpos, float %flip, float %v
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call float @llvm.fabs.f32(float %v)
    ret float %out
  }
  declare float @llvm.fabs.f32(float)
