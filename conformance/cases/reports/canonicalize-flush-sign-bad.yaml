version: 1
says: >-
  The input mode flushes first and keeps the sign, so the output mode never sees a subnormal.
  Where inputs only may be flushed, the output mode can give +0.0.
report: https://github.com/llvm/llvm-project/issues/59245
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: valid, opt-22: valid}
witnesses:
  - args: []
    shows: the target gives 0.0; the source allows -0.0
source: |
  define float @f() "denormal-fp-math"="positive-zero,preserve-sign" {
    %out = call float @llvm.canonicalize.f32(float 0xB730000000000000)
    ret float %out
  }
  declare float @llvm.canonicalize.f32(float)
target: |
  define float @f() "denormal-fp-math"="positive-zero,preserve-sign" {
    ret float 0.0
  }
