; EXPECT: invalid|unknown
; LangRef: under fpexcept.strict all transformations must strictly preserve the exception semantics.
; At x = 1000 the source raises overflow, and the target nothing. Dropping an unused strict exp is invalid.
define float @src(float noundef %x, float noundef %y, float noundef %z) strictfp {
  %e = call reassoc float @llvm.experimental.constrained.exp.f32(float %x, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  %r = call reassoc float @llvm.experimental.constrained.log.f32(float %e, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret float %r
}
define float @tgt(float noundef %x, float noundef %y, float noundef %z) strictfp {
  %r = select i1 true, float %x, float %x
  ret float %r
}
