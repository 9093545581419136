version: 1
says: (sNaN, 1, 2) gives 2 or NaN by grouping, where a signalling NaN gives NaN.
language: llvm
verdicts: {llvm-22: invalid, llvm-2018: valid, llvm-19: valid, llvm-trunk: invalid, alive2: valid, opt-22: invalid}
variants:
  - {policies: {minnum-snan: nan, minnum-zeros: ordered, snan: ieee}, verdict: invalid}
  - {policies: {minnum-snan: number, minnum-zeros: ordered}, verdict: valid}
witnesses:
  - args: ["1.0", "snan(0x1)", "0.0"]
    shows: >-
      the target gives 1.0; the source allows 0.0, NaN, either sign, payload 0 or 0x1,
      signalling NaN, either sign, payload 0x1
source: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = call float @llvm.minnum.f32(float %x, float %y)
    %r = call float @llvm.minnum.f32(float %a, float %z)
    ret float %r
  }
target: |
  define float @f(float noundef %x, float noundef %y, float noundef %z) {
    %a = call float @llvm.minnum.f32(float %y, float %z)
    %r = call float @llvm.minnum.f32(float %x, float %a)
    ret float %r
  }
