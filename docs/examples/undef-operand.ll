; Right: undef may be this NaN, and the sum may keep it.
define float @src_nan(float %x) {
  %r = fadd float %x, undef
  ret float %r
}
define float @tgt_nan(float %x) {
  ret float 0x7FF8000000000000
}

; Wrong: if x is a NaN, the sum is never a number.
define float @src_undef(float %x) {
  %r = fadd float %x, undef
  ret float %r
}
define float @tgt_undef(float %x) {
  ret float undef
}
