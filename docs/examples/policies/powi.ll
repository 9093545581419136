; The fourth power becomes ((x * x) * x) * x.
define half @src_chain(half noundef %x) {
  %r = call half @llvm.powi.f16.i32(half %x, i32 4)
  ret half %r
}
define half @tgt_chain(half noundef %x) {
  %square = fmul half %x, %x
  %cube = fmul half %square, %x
  %r = fmul half %cube, %x
  ret half %r
}

; A cube folds to the correctly rounded value, which no order of products gives.
define half @src_rounded() {
  %r = call half @llvm.powi.f16.i32(half 0xH3C0E, i32 3)
  ret half %r
}
define half @tgt_rounded() {
  ret half 0xH3C2B
}
