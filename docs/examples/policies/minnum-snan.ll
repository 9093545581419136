; The signalling NaN is skipped.
define half @src_number() {
  %r = call half @llvm.minnum.f16(half 0xH7D00, half 1.0)
  ret half %r
}
define half @tgt_number() {
  ret half 1.0
}

; It gives a quiet NaN.
define half @src_nan() {
  %r = call half @llvm.minnum.f16(half 0xH7D00, half 1.0)
  ret half %r
}
define half @tgt_nan() {
  ret half 0xH7E00
}
