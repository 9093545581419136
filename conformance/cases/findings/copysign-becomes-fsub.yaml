version: 1
says: >-
  Copysign keeps the payload of a NaN, and the subtraction may change it.
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["nan(0x5)"]
source: |
  define float @f(float %x) {
    %minus = fsub float -0.0, %x
    %r = call float @llvm.copysign.f32(float %x, float %minus)
    ret float %r
  }
target: |
  define float @f(float %x) {
    %minus = fsub float -0.000000e+00, %x
    ret float %minus
  }
