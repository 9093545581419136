version: 1
says: >-
  With nnan on the product its sign bit is clear whenever it is not poison. An unspecified
  product, though, may be negative.
report: https://github.com/llvm/llvm-project/issues/179613
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: invalid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
witnesses:
  - args: ["0.0"]
    shows: >-
      under llvm-2018, the target gives -1.0; the source allows 0.0 to inf, quiet NaNs, such as
      nan, signalling NaNs, such as snan(0x1)
source: |
  define float @f(float %v) {
    %mag = call nnan float @llvm.fabs.f32(float %v)
    %big = fmul nnan float %mag, 0x7FF0000000000000
    %out = call float @llvm.fabs.f32(float %big)
    ret float %out
  }
  declare float @llvm.fabs.f32(float)
target: |
  define float @f(float %v) {
    %mag = call nnan float @llvm.fabs.f32(float %v)
    %big = fmul nnan float %mag, 0x7FF0000000000000
    ret float %big
  }
  declare float @llvm.fabs.f32(float)
