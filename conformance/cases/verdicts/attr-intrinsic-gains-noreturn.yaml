version: 1
says: >-
  The call returns, so noreturn is UB for every x.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["0.0"]
source: |
  define float @f(float noundef %x) {
    %r = call float @llvm.fabs.f32(float %x)
    ret float %r
  }
target: |
  define float @f(float noundef %x) {
    %r = call float @llvm.fabs.f32(float %x) noreturn
    ret float %r
  }
