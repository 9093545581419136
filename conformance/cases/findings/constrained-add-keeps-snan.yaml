version: 1
says: >-
  A constrained op must quiet a signalling NaN, so adding -0.0 is not the identity.
made_by: opt 22.1.8 -passes=instsimplify
language: llvm
undef_inputs: false
verdicts: {llvm-22: invalid, llvm-2018: invalid, llvm-19: invalid, llvm-trunk: invalid, alive2: invalid, opt-22: invalid}
witnesses:
  - args: ["snan(0x1)"]
source: |
  define float @f(float %x) strictfp {
    %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float -0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
    ret float %r
  }
target: |
  define float @f(float %x) strictfp {
    ret float %x
  }
