version: 1
says: The sign-preserving input flush gives -0.0.
report: https://github.com/llvm/llvm-project/issues/59245
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f() "denormal-fp-math"="positive-zero,preserve-sign" {
    %out = call float @llvm.canonicalize.f32(float 0xB730000000000000)
    ret float %out
  }
  declare float @llvm.canonicalize.f32(float)
target: |
  define float @f() "denormal-fp-math"="positive-zero,preserve-sign" {
    ret float -0.0
  }
