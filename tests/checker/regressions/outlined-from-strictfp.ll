; EXPECT: invalid
; The source does not mind the rounding mode, but the target's plain callee does.
define internal float @inner(float %x) {
  %f = fadd float %x, %x
  ret float %x
}
define float @src(float noundef %x) strictfp {
  ret float %x
}
define float @tgt(float noundef %x) strictfp {
  %f = call float @inner(float %x) strictfp
  ret float %f
}
