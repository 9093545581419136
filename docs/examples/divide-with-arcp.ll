; The results differ, but arcp permits the reciprocal.
define float @src(float %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}

define float @tgt(float %x) {
  %r = fmul arcp float %x, 0x3FD5555560000000
  ret float %r
}
