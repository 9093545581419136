version: 1
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["-0.0", "1.0"]
    shows: the target gives -0.0; the source allows 0.0
source: |
  define float @f(float %x, float %y) {
    %t0 = call float @llvm.fma.f32(float %x, float %y, float 0x0000000000000000)
    ret float %t0
  }
target: |
  define float @f(float %x, float %y) {
    %t0 = fmul float %x, %y
    ret float %t0
  }
