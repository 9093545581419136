; The fold rounds once.
define half @src_fused() {
  %r = call half @llvm.fmuladd.f16(half 0xH3C01, half 0xH3C01, half 0xHBC02)
  ret half %r
}
define half @tgt_fused() {
  ret half 0xH0010
}

; It rounds the product first, and the sum is then zero.
define half @src_unfused() {
  %r = call half @llvm.fmuladd.f16(half 0xH3C01, half 0xH3C01, half 0xHBC02)
  ret half %r
}
define half @tgt_unfused() {
  ret half 0.0
}
