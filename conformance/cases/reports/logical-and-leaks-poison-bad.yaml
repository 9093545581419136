version: 1
says: The short-circuit hid a poison %sign when %v is NaN, and the single comparison does not.
report: https://github.com/llvm/llvm-project/issues/136650
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan", "poison"]
    shows: the target gives poison; the source allows false
source: |
  define i1 @f(float %v, float %sign) {
    %signed = call float @llvm.copysign.f32(float %v, float %sign)
    %num = fcmp ord float %v, 0.0
    %top = fcmp uge float %signed, 0x7FF0000000000000
    %out = select i1 %num, i1 %top, i1 false
    ret i1 %out
  }
  declare float @llvm.copysign.f32(float, float)
target: |
  define i1 @f(float %v, float %sign) {
    %signed = call float @llvm.copysign.f32(float %v, float %sign)
    %out = fcmp oeq float %signed, 0x7FF0000000000000
    ret i1 %out
  }
  declare float @llvm.copysign.f32(float, float)
