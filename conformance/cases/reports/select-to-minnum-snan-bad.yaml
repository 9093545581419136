version: 1
says: >-
  The select discards a signaling NaN, whereas minnum answers it with a NaN. Where minnum skips
  every NaN, the rewrite is right.
report: https://github.com/llvm/llvm-project/issues/170486
made_by: opt 22.1.8 -passes=instcombine
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: valid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: invalid}
witnesses:
  - args: ["snan(0x1)"]
    shows: the target gives nan; the source allows 8.0
source: |
  define float @f(float %v) {
    %low = fcmp olt float %v, 8.0
    %out = select nnan nsz i1 %low, float %v, float 8.0
    ret float %out
  }
target: |
  define float @f(float %v) {
    %out = call nsz float @llvm.minnum.f32(float %v, float 8.0)
    ret float %out
  }
  declare float @llvm.minnum.f32(float, float)
