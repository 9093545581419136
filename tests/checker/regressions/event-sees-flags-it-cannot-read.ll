; EXPECT: valid
; @w returns and can neither read nor write inaccessible memory, where the flags and the mode live.
declare void @w() memory(readwrite, inaccessiblemem: none) nounwind willreturn
define float @src(float noundef %x) strictfp { %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
 call void @w() strictfp
 ret float %a }
define float @tgt(float noundef %x) strictfp { call void @w() strictfp
 %a = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
 ret float %a }
