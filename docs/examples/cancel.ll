define float @src(float %x, float %y) {
  %sum = fadd reassoc nsz float %x, %y
  %r = fsub reassoc nsz float %sum, %x
  ret float %r
}
define float @tgt(float %x, float %y) {
  ret float %y
}
