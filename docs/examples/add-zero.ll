; x + 0.0 is not x when x is -0.0, unless nsz says that the sign does not matter.
define float @src_plain(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}

define float @tgt_plain(float %x) {
  ret float %x
}

define float @src_nsz(float %x) {
  %r = fadd nsz float %x, 0.0
  ret float %r
}

define float @tgt_nsz(float %x) {
  ret float %x
}
