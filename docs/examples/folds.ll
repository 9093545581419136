; Each function has more than one legal result, so a folder and a machine may disagree.
define half @fmuladd() {
  %r = call half @llvm.fmuladd.f16(half 0xH3C01, half 0xH3C01, half 0xHBC02)
  ret half %r
}

define half @powi() {
  %r = call half @llvm.powi.f16.i32(half 0xH3C0E, i32 3)
  ret half %r
}

define float @sin() {
  %r = call float @llvm.sin.f32(float 1.0)
  ret float %r
}

define float @nan() {
  %r = fdiv float 0.0, 0.0
  ret float %r
}

define float @cancel() strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(
    float 1.0, float -1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}
