version: 1
says: Freezing %sign keeps its poison out of the single comparison.
report: https://github.com/llvm/llvm-project/issues/136650
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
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
    %fixed = freeze float %sign
    %signed = call float @llvm.copysign.f32(float %v, float %fixed)
    %out = fcmp oeq float %signed, 0x7FF0000000000000
    ret i1 %out
  }
  declare float @llvm.copysign.f32(float, float)
