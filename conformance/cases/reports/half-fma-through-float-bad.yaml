version: 1
says: Rounding to float first can land exactly on a tie between two halves.
report: https://github.com/llvm/llvm-project/issues/98389
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-53250.0", "-0.2412", "-6e-08"]
    shows: the target gives 12850.0; the source allows 12840.0
source: |
  define half @f(half %a, half %b, half %c) {
    %out = call half @llvm.fma.f16(half %a, half %b, half %c)
    ret half %out
  }
  declare half @llvm.fma.f16(half, half, half)
target: |
  define half @f(half %a, half %b, half %c) {
    %wa = fpext half %a to float
    %wb = fpext half %b to float
    %wc = fpext half %c to float
    %wide = call float @llvm.fma.f32(float %wa, float %wb, float %wc)
    %out = fptrunc float %wide to half
    ret half %out
  }
  declare float @llvm.fma.f32(float, float, float)
