; minnum becomes a select that passes a NaN on.
define float @src_expand(float noundef nofpclass(snan) %x) {
  %r = call float @llvm.minnum.f32(float 1.0, float %x)
  ret float %r
}
define float @tgt_expand(float noundef nofpclass(snan) %x) {
  %less = fcmp olt float 1.0, %x
  %r = select i1 %less, float 1.0, float %x
  ret float %r
}

; A select that skips a NaN becomes minnum.
define float @src_form(float noundef nofpclass(snan) %x) {
  %less = fcmp olt float %x, 1.0
  %r = select i1 %less, float %x, float 1.0
  ret float %r
}
define float @tgt_form(float noundef nofpclass(snan) %x) {
  %r = call float @llvm.minnum.f32(float %x, float 1.0)
  ret float %r
}
