version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: valid, llvm-2018: valid, llvm-19: valid, llvm-trunk: valid, alive2: valid, opt-22: valid}
source: |
  define float @f(float %x, float %z) {
    %t0 = call float @llvm.fma.f32(float %x, float 0x3FF0000000000000, float %z)
    ret float %t0
  }
target: |
  define float @f(float %x, float %z) {
    %t0 = fadd float %x, %z
    ret float %t0
  }
