define nofpclass(nan) float @product(float nofpclass(nan inf) %x, float nofpclass(nan) %y) {
  %r = fmul float %x, %y
  ret float %r
}
