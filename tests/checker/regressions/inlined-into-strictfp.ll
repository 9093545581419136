; EXPECT: valid
; As the inliner does it. Under any other rounding mode, the source's plain callee is undefined.
define internal float @inner(float %x) {
  %f = fadd float %x, 1.0
  ret float %f
}
define float @src(float noundef %x) strictfp {
  %f = call float @inner(float %x) strictfp
  ret float %f
}
define float @tgt(float noundef %x) strictfp {
  %f = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret float %f
}
