; exp overflows, and the logarithm cannot bring the value back.
define float @src_plain(float %x) {
  %e = call float @llvm.exp.f32(float %x)
  %r = call float @llvm.log.f32(float %e)
  ret float %r
}
define float @tgt_plain(float %x) {
  ret float %x
}

; reassoc permits what holds over the reals.
define float @src_reassoc(float %x) {
  %e = call reassoc float @llvm.exp.f32(float %x)
  %r = call reassoc float @llvm.log.f32(float %e)
  ret float %r
}
define float @tgt_reassoc(float %x) {
  ret float %x
}
