; Wrong: 1/3 is rounded, so the product is rounded twice.
define float @src(float %x) {
  %r = fdiv float %x, 3.0
  ret float %r
}

define float @tgt(float %x) {
  %r = fmul float %x, 0x3FD5555560000000
  ret float %r
}
