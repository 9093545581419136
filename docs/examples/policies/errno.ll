; A square by the library becomes a product, which reports no overflow.
declare float @powf(float, float)

define float @src(float noundef %x) {
  %r = call float @powf(float %x, float 2.0)
  ret float %r
}
define float @tgt(float noundef %x) {
  %r = fmul float %x, %x
  ret float %r
}
