define internal float @wrap(float %x) {
  %r = call float @fmodf(float %x, float 3.0)
  ret float %r
}

define float @phase(float nofpclass(inf) %x) {
  %r = call float @wrap(float %x)
  ret float %r
}

declare float @fmodf(float, float)
