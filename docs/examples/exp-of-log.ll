; The logarithm of a negative number is a NaN.
define float @src(float %x) {
  %l = call float @llvm.log.f32(float %x)
  %r = call float @llvm.exp.f32(float %l)
  ret float %r
}
define float @tgt(float %x) {
  ret float %x
}
