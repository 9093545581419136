version: 1
says: >-
  ninf and nsz remove the two special inputs; afn covers a library that rounds differently.
  Where nsz covers only inputs, sqrt may give -0.0 and pow may not, so it takes afn there too.
report: https://github.com/llvm/llvm-project/pull/205592
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: licensed, alive2: licensed, opt-22: valid}
variants:
  - {policies: {libm: unknown}, verdict: licensed}
source: |
  define float @f(float %v) {
    %out = call ninf nsz afn float @llvm.pow.f32(float %v, float 0.5)
    ret float %out
  }
  declare float @llvm.pow.f32(float, float)
target: |
  define float @f(float %v) {
    %out = call ninf nsz afn float @llvm.sqrt.f32(float %v)
    ret float %out
  }
  declare float @llvm.sqrt.f32(float)
