; EXPECT: invalid
define float @src(float %x, ...) {
  ret float %x
}
define float @tgt(float %x) {
  ret float %x
}
